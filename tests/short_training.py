"""Cuts every training in this process short, whatever its command line asks for."""

from zhangfa.analyses.text.loop import Schedule
from zhangfa.roles.settings import Adaptation, Settings


def shorten_training(patch, **adaptation):
    for settings, fixed in (
        (Schedule, {"epochs": 1}),
        (Settings, {"epochs": 1, "cluster_epochs": 1, "generated": 2}),
        (Adaptation, adaptation),
    ):
        for name, value in fixed.items():
            # A property also holds for the settings that a module made when it was imported.
            patch.setattr(settings, name, property(lambda _, value=value: value, lambda *_: None))
