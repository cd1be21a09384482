"""The ways in which the bridge between Risk and Monopoly can defeat itself."""

from math import ceil

from explorer.core.rules import Rules
from explorer.core.words import counted
from explorer.games.risk import workbench as risk
from explorer.record.workbench import Caution, Workbench

from .victory import share_of


def won_by_the_deal(rules: Rules, players: int) -> str | None:
    size, dealt = rules.params.team_size, risk.shared(rules, players)
    goal = share_of(dealt, rules.params.victory_share)
    sure = ceil(dealt * size / players)  # the best side has at least the average
    if sure < goal or players % size:
        return None
    return (
        f"With {players} players, one {'team' if size > 1 else 'player'} starts with "
        f"{counted(sure, 'territory')}, and holding {goal} wins: the game is over before the first "
        "turn. Raise victory_share."
    )


def never_on_sale(rules: Rules, players: int) -> str | None:
    first, last = rules.params.armies_on_sale_from_round, rules.params.max_rounds
    if first <= last:
        return None
    return (
        f"Armies go on sale in round {first}, but the game stops after round {last}, so money "
        "never buys any. Lower armies_on_sale_from_round."
    )


def nobody_can_attack(rules: Rules, players: int) -> str | None:
    return never_on_sale(rules, players) and risk.nobody_can_attack(rules, players)


WORKBENCH = Workbench(
    cautions=(
        Caution(won_by_the_deal, (*risk.THE_DEAL, "check_victory", "win_by_conquest", "team")),
        Caution(never_on_sale, ("army_allowance",)),
        Caution(nobody_can_attack, (*risk.FRESH_ARMIES, "army_allowance")),
    )
)
