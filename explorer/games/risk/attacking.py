"""Attacks, conquests and eliminations."""

from collections.abc import Mapping
from itertools import count

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View
from explorer.odds.combat.fight import fight
from explorer.odds.combat.rules import Support

from .questions import Attack, AttackOrder, Occupy
from .state import NEUTRAL, RiskState
from .turn import place_armies

chapter = Chapter("Attacking")


@chapter.rule("R7")
def attack_phase(table: Table, seat: int) -> None:
    """A player attacks as often as they like, from a territory with two armies or more into a
    neighbouring one. They say how many armies take part, and at least one stays behind."""
    while order := table.ask(seat, Attack(table.rules.spared_players(table, seat))):
        table.rules.battle(table, seat, order)


@chapter.rule()
def spared_players(view: View, seat: int) -> Mapping[int, str]:
    # The seats that this one may not attack, each with the reason. Variants add to it.
    return {}


@chapter.rule()
def battle_support(view: View, seat: int, origin: str, target: str) -> Support:
    # What aids either side, for the `dice` rule to read. Variants add to it.
    return {}


@chapter.rule("R7")
def battle(table: Table, seat: int, order: AttackOrder) -> None:
    """[retreat] The attacker may break off after any roll.

    [not retreat] There is no retreat: a battle runs until the attackers or the defenders are gone.

    Ruling: Both sides roll all the dice that they may. To roll fewer, attack with fewer armies.
    """
    origin, target, committed, _, _ = order
    defender, garrison = table.risk.owner[target], table.risk.armies[target]
    support = table.rules.battle_support(table, seat, origin, target)
    if table.heeds("attacked"):
        table.emit(
            "attacked", seat, origin=origin, target=target, defender=defender, attackers=committed,
            support=support,
        )  # fmt: skip
    survivors, killed, won = _roll_out(table, seat, order, support)
    if table.heeds("battle"):
        table.emit(
            "battle", seat, origin=origin, target=target, defender=defender, attackers=committed,
            defenders=garrison, attacker_losses=committed - survivors, defender_losses=killed,
            won=won, support=support,
        )  # fmt: skip
    if won:
        table.rules.conquer(table, seat, origin, target, defender)


def _roll_out(
    table: Table, seat: int, order: AttackOrder, support: Support
) -> tuple[int, int, bool]:
    """Roll until a side is gone or the attacker breaks off. Returns the attackers who survive, the
    defenders killed, and whether the territory fell."""
    risk: RiskState = table.risk
    origin, target, attackers, stop_at, most_rolls = order
    armies, dice, combat = risk.armies, table.chance["dice"], fight(table.rule_set, support)
    kills, won = 0, False
    for rolls in count(1):
        if attackers >= armies[origin]:  # a house rule took armies meanwhile
            attackers = armies[origin] - 1
        if attackers <= stop_at:
            break
        defender = risk.owner[target]
        attack, defense, lost, killed = combat.roll(dice, attackers, armies[target])
        armies[origin] -= lost
        armies[target] -= killed
        if won := not armies[target]:
            armies[target] = table.rules.armies_moving_in(table, attackers, lost)
            armies[origin] -= armies[target]
            risk.owner[target], risk.conquered_this_turn = seat, True
        attackers -= lost
        kills += killed
        if table.heeds("rolled"):
            table.emit(
                "rolled", seat, origin=origin, target=target, defender=defender, attack=attack,
                defense=defense, attacker_losses=lost, defender_losses=killed,
            )  # fmt: skip
            combat = fight(table.rule_set, support)  # the rules may have been swapped
        if won or rolls == most_rolls:
            break
    return attackers, kills, won


@chapter.rule("R9")
def armies_moving_in(view: View, attackers: int, lost: int) -> int:
    """[retreat] The winner moves in at least as many armies as rolled last, less that roll's
    losses, and may move in more so long as one stays behind.

    [not retreat] All the attackers who survive move in.
    """
    params = view.params
    rolled = params.attack_dice if params.retreat and attackers > params.attack_dice else attackers
    return rolled - lost if rolled > lost else 1


@chapter.rule("R9")
def conquer(table: Table, seat: int, origin: str, target: str, defender: int) -> None:
    """A territory whose last defender falls belongs to the attacker."""
    risk: RiskState = table.risk
    armies = risk.armies
    defeated = defender != NEUTRAL and defender not in risk.owner.values()
    if defeated:
        table.rules.defeat(table, seat, defender)
    table.rules.check_victory(table, seat)
    if table.params.retreat and armies[origin] > 1:
        low = armies[target]
        more = table.ask(seat, Occupy(origin, target, low, low + armies[origin] - 1)) - low
        if more:
            armies[origin] -= more
            armies[target] += more
            if table.heeds("advanced"):
                table.emit("advanced", seat, origin=origin, target=target, armies=more)
            if table.params.missions:
                table.rules.check_victory(table, seat)
    if defeated:
        place_armies(table, seat, table.rules.trade_captured_cards(table, seat))


@chapter.rule("R6")
def defeat(table: Table, seat: int, loser: int) -> None:
    """A player who loses their last territory is off the map.

    [cards!=none] Their cards go to the conqueror.
    """
    risk: RiskState = table.risk
    cards, risk.hands[loser] = risk.hands[loser], []
    risk.hands[seat] += cards
    risk.defeated_by[loser] = seat
    table.emit("defeated", loser, by=seat, cards=len(cards))
