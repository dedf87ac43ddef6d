"""What a document says: its category, its summary, its likeness to another and its discourse tree."""
