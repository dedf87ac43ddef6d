"""Finding the documents of a library that repeat each other."""
