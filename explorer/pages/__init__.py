"""Replays, odds explorers and worksheets, each as one HTML file that works offline."""
