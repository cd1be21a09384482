"""What the teaching tools' charts share: the colours and letters of a roll's outcomes."""

from collections.abc import Iterable

from explorer.draw.spec import BLUE, ORANGE, Trace, mixed, text
from explorer.odds.combat.dice import Losses
from explorer.odds.results import attackers_gain

_EVEN, _DARK = "#e4e4e4", "#555555"


def outcome_colours(outcomes: Iterable[Losses]) -> dict[Losses, str]:
    """Blue where the attacker gains, orange where the defender does, and paler if by less.

    Of outcomes with the same gain, the one with more losses is darker.
    """
    gains = {losses: attackers_gain(losses) for losses in outcomes}
    most = max(*map(abs, gains.values()), 1)
    colours = {}
    for losses, gain in gains.items():
        alike = sorted(other for other in gains if gains[other] == gain)
        hue = mixed(_EVEN, BLUE if gain > 0 else ORANGE, abs(gain) / most)
        colours[losses] = mixed(hue, _DARK, alike.index(losses) / len(alike))
    return colours


def letters(losses: Losses) -> str:
    """A letter for each army lost: 'D', 'AD', or a dash."""
    return "A" * losses[0] + "D" * losses[1] or "–"


def legend_entry(name: str, **marker: object) -> Trace:
    blank = {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "showlegend": True}
    return blank | {"name": text(name), "marker": {"size": 13, **marker}}
