"""Maps as networkx graphs with outlines, their loaders and their data."""
