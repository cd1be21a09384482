"""Playing many games: jobs, the executors that play them, and the stores that keep them."""
