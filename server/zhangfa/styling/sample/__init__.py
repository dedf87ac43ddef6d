"""Learns a template from a correctly formatted document."""
