"""The lab's results as figures."""
