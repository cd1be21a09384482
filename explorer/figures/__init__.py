"""State or a table in, a plotly figure out."""
