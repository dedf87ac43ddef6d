"""Scripts that build the shipped weights from public data."""
