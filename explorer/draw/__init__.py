"""The shared look, and figures as plain dicts, which spare plotly's slow validation."""
