"""Compares a document with a template, and says where the two differ."""
