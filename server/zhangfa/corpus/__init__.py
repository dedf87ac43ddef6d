"""Labelled documents on disk: corpus XML, and folders of it or of Word files."""
