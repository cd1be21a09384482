"""Tournaments between named bots: who sits where, the referee, the ratings and the result."""
