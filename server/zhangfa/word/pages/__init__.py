"""Reads and writes what belongs to pages: their set-up, their numbers, and the marks that spare them."""
