"""Dice combat as pure functions, shared by play, by the bots and by the exact odds."""
