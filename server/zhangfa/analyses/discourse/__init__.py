"""Discourse trees: how a text's paragraphs group into an argument."""
