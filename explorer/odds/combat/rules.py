"""The two pure rules of combat: which dice are rolled, and what they cost each side."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from explorer.core.book import Chapter
from explorer.core.errors import RulesError
from explorer.core.params import Param, Params, group
from explorer.odds.combat.dice import Losses, Scores, Throw, pool

if TYPE_CHECKING:
    from explorer.core.rules import Rules

Support = Mapping[str, Any]  # what aids either side, such as {"attack_ships": 2}

COMBAT_PARAMS = group(
    "Combat",
    Param("attack_dice", 3, "The most dice that the attacker rolls.", 1, 10),
    Param("defense_dice", 2, "The most dice that the defender rolls.", 1, 10, label="Defence dice"),
    Param("attack_sides", 6, "Sides on each of the attacker's dice.", 1, 100),
    Param("defense_sides", 6, "Sides on each of the defender's dice.", 1, 100,
          label="Defence sides"),
    Param("attack_bonus", 0, "Added to each of the attacker's dice.", -10, 10),
    Param("defense_bonus", 0, "Added to each of the defender's dice.", -10, 10,
          label="Defence bonus"),
    Param("ties", "defender", "Who wins a tie. With a reroll it costs neither side anything.",
          choices=("defender", "attacker", "reroll")),
    Param("combat", "pairs", "Compare the dice in pairs, or the two sides' sums.",
          choices=("pairs", "sum"), label="Compare by"),
)  # fmt: skip

combat = Chapter("Combat")


@combat.rule("R7")
def dice(params: Params, attackers: int, defenders: int, support: Support) -> Throw:
    """[combat=pairs] The attacker rolls a die for each attacking army, {attack_dice} at most. The
    defender rolls one for each defending army, {defense_dice} at most.

    [combat=sum] Whatever their armies, the attacker always rolls {attack_dice} dice and the
    defender {defense_dice}.

    The attacker's dice have {attack_sides} sides and the defender's {defense_sides}.

    [attack_bonus] The attacker adds {attack_bonus} to every die.

    [defense_bonus] The defender adds {defense_bonus} to every die.
    """
    attack, defense = params.attack_dice, params.defense_dice
    if params.combat == "pairs":
        attack, defense = min(attack, attackers), min(defense, defenders)
    return Throw(
        pool(attack, params.attack_sides, params.attack_bonus),
        pool(defense, params.defense_sides, params.defense_bonus),
    )


@combat.rule("R8")
def casualties(params: Params, attack: Scores, defense: Scores) -> Losses:
    """[combat=pairs] Compare highest die with highest, and so on down, for as many pairs as the
    smaller roll has dice. Each pair costs its loser one army.

    [combat=sum] Each side adds up its dice. The lower sum loses one army.

    [ties=defender] The defender wins a tie.

    [ties=attacker] The attacker wins a tie.

    [ties=reroll] A tie costs nothing, and the dice are rolled again.
    """
    if params.combat == "sum":
        attack, defense = (sum(attack),), (sum(defense),)
    attacker_losses = defender_losses = 0
    for mine, theirs in zip(attack, defense, strict=False):
        if mine > theirs or (mine == theirs and params.ties == "attacker"):
            defender_losses += 1
        elif mine < theirs or params.ties == "defender":
            attacker_losses += 1
    return attacker_losses, defender_losses


def check_battles_end(rules: Rules) -> None:
    params = rules.params
    if params.attack_sides == params.defense_sides == 1:
        ones = [side.scores(side.sides) for side in dice(params, 1, 1, {})]
        if casualties(params, *ones) == (0, 0):
            raise RulesError(
                "With one-sided dice and ties='reroll', every roll is a tie and no battle ends. "
                "Give the dice more sides, or let a side win ties."
            )
