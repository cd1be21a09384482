"""Editing winnings, and the ways in which Scrabbleship's rules can defeat themselves."""

from explorer.core.rules import Rules
from explorer.record.workbench import Caution, Workbench


def no_first_word(rules: Rules, players: int) -> str | None:
    rack, shortest = rules.params.rack_size, rules.params.min_word_length
    if rack >= shortest:
        return None
    return (
        f"A rack holds {rack} tiles and a word needs {shortest} letters, so the first word can "
        "never be laid. Raise rack_size or lower min_word_length."
    )


def no_bingo(rules: Rules, players: int) -> str | None:
    rack, bingo = rules.params.rack_size, rules.params.bingo_tiles
    if rack >= bingo or not rules.params.bingo_points:
        return None
    return (
        f"A rack holds {rack} tiles and a bingo needs {bingo}, so its points can never be earned. "
        "Raise rack_size or lower bingo_tiles."
    )


WORKBENCH = Workbench(
    cautions=(Caution(no_first_word), Caution(no_bingo)),
    purses=lambda view: view.scrabbleship.winnings,
)
