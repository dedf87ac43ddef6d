"""What `--help` needs without waiting for the numerical libraries."""

LEAST_SHARED = 0.4
"""Two documents are duplicates when this share of either is found in the other."""
