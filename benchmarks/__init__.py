"""Measurements over folders of documents; see docs/measurements.md."""
