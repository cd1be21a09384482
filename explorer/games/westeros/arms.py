"""What knights, catapults, walls and undeath do to the dice."""

from collections.abc import Callable
from functools import lru_cache

from explorer.core.book import Chapter
from explorer.core.params import Params
from explorer.odds.combat.dice import Pool, Throw
from explorer.odds.combat.rules import Support

chapter = Chapter("Knights, catapults and fortifications")


@chapter.wrap("dice", "W10")
def armed_dice(
    plain: Callable[..., Throw], params: Params, attackers: int, defenders: int, support: Support
) -> Throw:
    """A side may bring all the knights and catapults that it has. Its best die gains
    {knight_bonus} for every knight, and each catapult swaps one of its dice for one of
    {catapult_sides} sides. Dice never kill them, but they are lost with their last troop.

    [fortification=plus_one] Ruling: A fortification adds {fortification_bonus} to each defence die.

    [fortification=d8] Ruling: A fortification gives every defence die {fortification_sides} sides.

    Ruling: Both sides roll all the dice that they may, sort them, and then add bonuses. Those of
    a fortification and a citadel add up. Catapults beyond the number of dice do nothing.
    """
    attack, defense = plain(params, attackers, defenders, support)
    if support.get("attack_undead"):
        attack = _swapped(attack, len(attack.sides), params.undead_sides)
    if support.get("defense_undead"):
        defense = _swapped(defense, len(defense.sides), params.undead_sides)
    walls = params.citadel_bonus if support.get("citadel") else 0
    if support.get("fortified"):
        if params.fortification == "d8":
            defense = _swapped(defense, len(defense.sides), params.fortification_sides)
        else:
            walls += params.fortification_bonus
    attack = _swapped(attack, support.get("attack_catapults", 0), params.catapult_sides)
    defense = _swapped(defense, support.get("defense_catapults", 0), params.catapult_sides)
    return Throw(
        _raised(attack, 0, support.get("attack_knights", 0) * params.knight_bonus),
        _raised(defense, walls, support.get("defense_knights", 0) * params.knight_bonus),
    )


@lru_cache(maxsize=1024)
def _swapped(dice: Pool, count: int, sides: int) -> Pool:
    return Pool((sides,) * min(count, len(dice.sides)) + dice.sides[count:], dice.bonuses)


@lru_cache(maxsize=4096)
def _raised(dice: Pool, each: int, highest: int) -> Pool:
    first, *rest = (bonus + each for bonus in dice.bonuses)
    return Pool(dice.sides, (first + highest, *rest))
