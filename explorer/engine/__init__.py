"""Parameters, rule sets, the game loop, chance and the timeline. Knows no game."""
