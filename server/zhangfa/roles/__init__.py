"""Recognising paragraph roles. Only `network`, `model`, `storage` and `training` import torch."""
