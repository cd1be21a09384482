"""Parameters, rules, state, chance, questions, the table and its forks. It knows no game."""
