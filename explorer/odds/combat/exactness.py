"""Whether battles still go as the rules `dice` and `casualties` say, which is all that odds see."""

from explorer.core.book import Rule
from explorer.core.errors import RulesError
from explorer.core.own import Guard
from explorer.core.rules import Rules

_DURING_A_BATTLE = ("attacked", "rolled")
_FORCES = frozenset({"armies", "troops", "owner"})


def blind_spot(rules: Rules) -> str | None:
    """How a user's rule changes battles where exact odds cannot see, if one does."""
    return next(filter(None, map(_unseen, rules.design.own_rules)), None)


def check_exact(rules: Rules) -> None:
    if reason := blind_spot(rules):
        raise RulesError(
            f"There are no exact odds under these rules: {reason}, and the odds see only the "
            "rules 'dice' and 'casualties'. Make the change there, or measure it with rx.simulate."
        )


def _unseen(rule: Rule) -> str | None:
    code = rule.function.frozen if isinstance(rule.function, Guard) else None  # or else mere text
    if rule.how == "on":
        moves_armies = code is None or (code.stores_items and not _FORCES.isdisjoint(code.names))
        if rule.target in _DURING_A_BATTLE and moves_armies:
            return f"your rule {rule.name!r} can change the armies in the middle of a battle"
    elif rule.target == "battle":
        return f"your rule {rule.name!r} {rule.how}s the rule 'battle'"
    elif (rule.how, rule.target) == ("replace", "attack_phase") and not (
        code and code.names & {"battle", "engage"}
    ):
        return f"your rule {rule.name!r} attacks without the rule 'battle'"
    return None
