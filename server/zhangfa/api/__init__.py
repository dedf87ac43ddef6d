"""The facade that the command line calls."""
