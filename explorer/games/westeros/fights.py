"""What aids each side of a battle, and the tables of combat that go with it."""

from functools import lru_cache
from math import ceil

from explorer.core.rules import Rules, remembered
from explorer.core.view import View
from explorer.odds.combat.dice import Pool
from explorer.odds.combat.fight import LARGE, Fight, fight
from explorer.odds.combat.roller import Roller
from explorer.odds.combat.rules import Support, casualties

from .params import SUPPORT
from .state import UNDEAD, Force, Realm

Aid = tuple[int, int, int, int, bool, bool, bool, bool]  # a value for each of SUPPORT, in order
_NAMES = tuple(param.name for param in SUPPORT)


def aid_against(realm: Realm, seat: int, force: Force, place: str, citadel: bool = False) -> Aid:
    """What aids each side when this force attacks the pieces in a place."""
    return (
        force[1], realm.knights[place], force[2], realm.catapults[place],
        place in realm.fortified, citadel, seat == UNDEAD, realm.owner.get(place) == UNDEAD,
    )  # fmt: skip


def aid_at_sea(attacker: tuple[int, ...], defender: tuple[int, ...]) -> Aid:
    """What aids the crews of two ships."""
    return attacker[1], defender[1], attacker[2], defender[2], False, False, False, False


def support_of(aid: Aid) -> Support:
    return _named(aid).copy()  # a user's rule may change its own


@lru_cache(maxsize=2048)
def _named(aid: Aid) -> dict[str, int]:
    return {_NAMES[index]: value for index, value in enumerate(aid) if value}


def aid_of(support: Support) -> Aid:
    return tuple(support.get(param.name, param.default) for param in SUPPORT)


def combat(rules: Rules, aid: Aid) -> Fight:
    """Combat with this aid. Houses gather dozens of knights, and each `Fight` costs tables, so aid
    that gives the same results shares one."""
    matchup = aid[0] - aid[1], aid[2:]
    found: Fight | None = rules.memo.get(matchup)
    if found is None:
        if not has_plain_dice(rules):  # a user's dice may care for more than the lead in knights
            return fight(rules, support_of(aid))
        support = support_of(least_aid(rules, aid))
        found = rules.memo[matchup] = fight(rules, support, like=fight(rules, {}))
    return found


def least_aid(rules: Rules, aid: Aid) -> Aid:
    """The aid without the knights and catapults that cannot change the result of any roll."""
    if not has_plain_dice(rules):
        return aid
    params, lead = rules.params, aid[0] - aid[1]
    rest = min(aid[2], params.attack_dice), min(aid[3], params.defense_dice), *aid[4:]
    ahead, behind = _telling_knights(rules, (0, 0, *rest))
    return (min(lead, ahead), 0, *rest) if lead > 0 else (0, min(-lead, behind), *rest)


def has_plain_dice(rules: Rules) -> bool:
    own = rules.design.own_rules
    return not own or all(rule.target not in ("dice", "casualties") for rule in own)


@remembered
def _telling_knights(rules: Rules, aid: Aid) -> tuple[int, int]:
    """For each side, the lead in knights that always wins, so that more can change nothing."""
    params = rules.params
    if not params.knight_bonus:
        return 0, 0
    attack, defense = rules.design.functions.dice(params, LARGE, LARGE, support_of(aid))
    total = max if params.combat == "pairs" else sum

    def lead(mine: Pool, theirs: Pool) -> int:
        gap = total(theirs.sides) + total(theirs.bonuses) - total(mine.bonuses)
        return max(ceil(gap / params.knight_bonus), 0)

    return lead(attack, defense), lead(defense, attack)


def can_kill(rules: Rules, aid: Aid, attackers: int, defenders: int) -> bool:
    """Whether any fall of the dice would cost the defender a troop."""
    return _kills(rules, combat(rules, aid).roller(attackers, defenders))


@remembered
def _kills(rules: Rules, roller: Roller) -> bool:
    (attack, defense), costs = roller.throw, rules.design.functions.casualties
    best, worst = attack.scores(attack.sides), defense.scores([1] * len(defense.sides))
    if costs(rules.params, best, worst)[1]:
        return True
    # A user's rule may favour any roll.
    return costs is not casualties and any(killed for _, killed in roller.estimate)


@remembered
def always_kills(rules: Rules, lead: int) -> bool:
    """Whether `can_kill` is sure of every attack in the field with this lead in knights."""
    if not has_plain_dice(rules) or rules.params.combat != "pairs":
        return False
    knights = max(lead, 0), max(-lead, 0)  # one troop against a fortification is the hardest case
    hardest = [(*knights, catapults, 0, True, False, False, False) for catapults in (0, 1)]
    return all(can_kill(rules, aid, 1, 1) for aid in hardest)


def odds_in_words(view: View, aid: Aid, attackers: int, defenders: int) -> str:
    return combat(view.rule_set, aid).chance_in_words(attackers, defenders)
