"""A second opinion on Word files. It imports nothing from zhangfa, so that no fault can hide in both."""
