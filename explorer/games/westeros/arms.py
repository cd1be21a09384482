"""What knights, catapults, walls and undeath do to the dice."""

from collections.abc import Callable
from itertools import compress
from math import ceil

from explorer.combat.dice import Pool, Throw
from explorer.combat.fight import FRONT, Fight, fight
from explorer.combat.rules import Support
from explorer.engine.book import Chapter
from explorer.engine.params import Params
from explorer.engine.ruleset import RuleSet
from explorer.engine.view import View
from explorer.games.westeros.params import SUPPORT
from explorer.games.westeros.state import UNDEAD, Force, Realm

Aid = tuple[int, int, int, int, bool, bool, bool, bool]  # a value for each of SUPPORT, in order
_NAMES = tuple(param.name for param in SUPPORT)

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


def _swapped(dice: Pool, count: int, sides: int) -> Pool:
    return Pool((sides,) * min(count, len(dice.sides)) + dice.sides[count:], dice.bonuses)


def _raised(dice: Pool, each: int, highest: int) -> Pool:
    first, *rest = (bonus + each for bonus in dice.bonuses)
    return Pool(dice.sides, (first + highest, *rest))


def aid_against(realm: Realm, seat: int, force: Force, place: str, citadel: bool = False) -> Aid:
    """What aids each side when this force attacks the pieces in a place."""
    return (
        force[1], realm.knights[place], force[2], realm.catapults[place],
        place in realm.fortified, citadel, seat == UNDEAD, realm.owner.get(place) == UNDEAD,
    )  # fmt: skip


def support_of(aid: Aid) -> Support:
    return dict(compress(zip(_NAMES, aid, strict=True), aid))


def aid_of(support: Support) -> Aid:
    return tuple(support.get(param.name, param.default) for param in SUPPORT)


def combat(rules: RuleSet, aid: Aid) -> Fight:
    """Combat with this aid.

    Houses gather dozens of knights, and each distinct support costs tables. So, unless a user has
    changed the dice, aid that gives the same results shares one `Fight`.
    """
    memo = rules.memo
    plain = memo.get("plain dice")
    if plain is None:
        changed = (
            rule.own and rule.target in ("dice", "casualties") for rule in rules.design.rules
        )
        plain = memo["plain dice"] = not any(changed)
    if not plain:
        return fight(rules, support_of(aid))
    params = rules.params
    lead = aid[0] - aid[1]
    rest = min(aid[2], params.attack_dice), min(aid[3], params.defense_dice), *aid[4:]
    found: Fight | None = memo.get((lead, rest))
    if found is None:
        ahead, behind = _telling_knights(rules, (0, 0, *rest))
        least = min(max(lead, 0), ahead), min(max(-lead, 0), behind), *rest
        found = memo[lead, rest] = fight(rules, support_of(least))
    return found


def _telling_knights(rules: RuleSet, aid: Aid) -> tuple[int, int]:
    """For each side, the lead in knights that always wins, so that more can change nothing."""
    params = rules.params
    if not params.knight_bonus:
        return 0, 0
    attack, defense = rules.design.functions.dice(params, FRONT, FRONT, support_of(aid))
    total = max if params.combat == "pairs" else sum

    def lead(mine: Pool, theirs: Pool) -> int:
        gap = total(theirs.sides) + total(theirs.bonuses) - total(mine.bonuses)
        return max(ceil(gap / params.knight_bonus), 0)

    return lead(attack, defense), lead(defense, attack)


def can_kill(view: View, aid: Aid, attackers: int, defenders: int) -> bool:
    """Whether any fall of the dice would cost the defender a troop."""
    cup = combat(view.rule_set, aid).cup(attackers, defenders)
    known: bool | None = view.rule_set.memo.get(cup)
    if known is None:
        attack, defense = cup.throw
        best, worst = attack.scores(attack.sides), defense.scores([1] * len(defense.sides))
        known = view.rule_set.memo[cup] = bool(
            view.rules.casualties(view.params, best, worst)[1]
            or any(killed for _, killed in cup.estimate)
        )
    return known


def odds_in_words(view: View, aid: Aid, attackers: int, defenders: int) -> str:
    return combat(view.rule_set, aid).chance_in_words(attackers, defenders)
