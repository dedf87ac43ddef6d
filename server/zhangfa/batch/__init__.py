"""Doing one job for each of many files: here, on every core, or on a Dask cluster."""
