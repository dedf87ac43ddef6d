"""Files documents under categories that it has been taught."""
