"""Plans a template's page set-up and page numbers."""
