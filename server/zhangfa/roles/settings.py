"""Everything that can be chosen about a role model and its training."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Architecture:
    attention: bool = True
    crf: bool = True
    text: bool = True
    """Whether the network reads characters and wording cues, beside format, numbering and position."""
    hidden: int = 128
    """GRU units in each direction."""
    feature_size: int = 128
    text_size: int = 32


@dataclass(frozen=True, slots=True)
class Settings:
    architecture: Architecture = Architecture()  # it is frozen
    seed: int = 0
    networks: int = 3
    """How many general networks vote. Each stops early on other held-out documents."""
    clustered: bool = True
    """Whether to train a network for each cluster too."""
    generated: int = 1500
    """Generated documents to train on, beside the corpus."""
    epochs: int = 20
    cluster_epochs: int = 5
    patience: int = 6
    learning_rate: float = 3e-3
    held_out: float = 0.1
