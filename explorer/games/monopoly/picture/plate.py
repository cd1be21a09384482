"""The rulebook's table of where the tokens land."""

from collections.abc import Iterator

from explorer.core.errors import RulesError
from explorer.core.rules import Rules
from explorer.draw.printed import Cell, Grid, Heading, Part, Prose

from ..board import track_of


def landing_plate(rules: Rules) -> Iterator[Part]:
    from ..landing import square_shares  # it brings numpy, which a board does not need

    yield Heading("Where the tokens land")
    try:
        shares = square_shares(rules)
    except RulesError as error:
        yield Prose(str(error))
        return
    squares = [[Cell(s.name), Cell(f"{shares[s.index]:.1%}")] for s in track_of(rules).squares]
    squares += [[Cell(""), Cell("")]] * (-len(squares) % 4)
    high = len(squares) // 4
    yield Prose(
        f"The share of rolls of {rules.params.move_dice} that end on each square in the long run, "
        "if players pay to leave jail at once."
    )
    rows = [[cell for square in squares[row::high] for cell in square] for row in range(high)]
    yield Grid(["Square", "Share"] * 4, rows, numbers=True)
