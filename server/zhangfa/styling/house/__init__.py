"""Sets a document in a house format."""
