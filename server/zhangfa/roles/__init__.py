"""Recognising paragraph roles. Only `training` imports torch."""
