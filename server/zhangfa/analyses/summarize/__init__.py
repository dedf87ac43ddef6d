"""Summaries of one document or many, made of their own sentences."""
