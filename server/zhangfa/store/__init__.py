"""The data folder: saved documents, the user's own roles, learned models and the state of training."""
