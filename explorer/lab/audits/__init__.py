"""The check-up: what is broken in a rule set, and what could not be ruled out."""
