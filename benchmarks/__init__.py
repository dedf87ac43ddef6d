"""Measurements over folders of documents; see docs/benchmarks.md."""
