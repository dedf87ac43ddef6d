"""Damages real documents at random, to find what makes Zhangfa crash or hang."""
