"""Learning a role model from labelled documents."""
