"""A document that is open in Word: lining its paragraphs up with a file's, and following its edits."""
