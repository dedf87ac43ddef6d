"""What input past the limits, input just within them, and a long thesis cost."""
