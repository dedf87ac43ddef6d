"""The writer's side of live structure: lists, fields, bookmarks and the table of contents."""
