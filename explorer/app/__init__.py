"""The app: ipywidgets that wire figures to a game."""
