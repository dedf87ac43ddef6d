"""Recognising paragraph roles. The modules that need torch are `network`, `model`, `storage` and `training`."""
