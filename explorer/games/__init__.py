"""The games, each whole in its folder."""
