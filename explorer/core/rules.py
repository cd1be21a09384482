"""Rules: a design and the values of its parameters, as one immutable value. Play needs no more."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple, Self, TypeVar, cast

from explorer.core import own
from explorer.core.contrast import with_settings
from explorer.core.design import Design
from explorer.core.errors import RulesError, unknown
from explorer.core.params import Params, Value, checked

MOST_IN_A_TITLE, MOST_IN_A_NOTE = 200, 10_000


class Comment(NamedTuple):
    """A user's comment in a rule file, above or beside an entry."""

    place: str
    text: str
    beside: bool


class Label(NamedTuple):
    """A user's words about a rule set. They play no part in play, equality or the cache."""

    title: str = ""
    note: str = ""
    comments: tuple[Comment, ...] = ()


class Rules:
    design: Design
    params: Params
    label: Label
    memo: dict[Any, Any]  # tables worked out from these rules, kept as long as they are
    learnt: dict[int, Any]  # by bots, for each count of seats. Unlike `memo`, it goes to workers.

    def __init__(
        self, design: Design, values: Mapping[str, object] | None = None, label: Label | None = None
    ) -> None:
        values, design = values or {}, design.finished()
        wider = [own.stretched(p, values.get(p.name)) for p in design.params.values() if p.own]
        if any(param is not design.params[param.name] for param in wider):
            design = design.extend(params=wider)
        defaults = {name: param.default for name, param in design.params.items()}
        params = Params(defaults | checked(design.params, values))
        fields = {"design": design, "params": params, "label": label or Label(), "memo": {}}
        for name, value in {**fields, "learnt": {}}.items():
            object.__setattr__(self, name, value)  # by way of vars(), each lookup would be slower
        for check in design.checks:
            check(self)

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def title(self) -> str:
        """What `named` called these rules, or else the game's own title."""
        return self.label.title or self.design.title

    @property
    def note(self) -> str:
        return self.label.note

    def named(self, title: str, note: str = "") -> Self:
        """The same rules under a title, which stays through later changes and in files."""
        if not (isinstance(title, str) and 0 < len(title.strip()) <= MOST_IN_A_TITLE):
            raise RulesError(
                f"A title is text of 1 to {MOST_IN_A_TITLE} characters, not {title!r:.60}."
            )
        if not (isinstance(note, str) and len(note) <= MOST_IN_A_NOTE):
            raise RulesError(
                f"A note is text of at most {MOST_IN_A_NOTE:,} characters, not {note!r:.60}."
            )
        label = self.label._replace(title=" ".join(title.split()), note=note)
        return type(self)(self.design, self.params, label)

    @property
    def changes(self) -> dict[str, Value]:
        """The parameters that differ from their defaults."""
        declared = self.design.params
        return {n: value for n, value in self.params.items() if value != declared[n].default}

    def tweak(self, /, preset: str | None = None, **values: object) -> Self:
        """These rules with other values, on top of a named preset's if one is given."""
        presets = self.design.presets
        if preset is not None and preset not in presets:
            raise unknown(f"{self.name} preset", preset, presets)
        chosen = presets[preset].values if preset else {}
        return type(self)(self.design, {**self.params, **chosen, **values}, self.label)

    def _identity(self) -> tuple[object, ...]:
        design = self.design
        rules = [own.own_identity(rule) for rule in design.own_rules]
        return (
            self.name,
            design.own_game,
            rules,
            design.own_state,
            design.own_map and design.map_key,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules) or vars(self.params) != vars(other.params):
            return False
        return self.design is other.design or self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.params.items())))

    def __setattr__(self, name: str, value: object) -> None:
        raise RulesError("A rule set cannot be changed. Use rules.tweak(...) to get a new one.")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.design, dict(self.params), self.label), self.learnt

    def __setstate__(self, learnt: Mapping[int, Any]) -> None:
        self.learnt.update(learnt)

    def __repr__(self) -> str:
        changes = "".join(f", {name}={value!r}" for name, value in self.changes.items())
        added = "".join(f" + {with_settings(rule)}" for rule in self.design.house_rules)
        place = f" on {self.design.map_name!r}" if self.design.own_map else ""
        call = f"new_game({self.design.title!r}" if self.design.own_game else f"rules({self.name!r}"
        title = f".named({self.title!r})" * bool(self.label.title)
        return f"{call}{changes}){title}{added}{place}"


R = TypeVar("R", bound=Rules)
Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(work: Work) -> Work:
    """For a function of a rule set and of hashable arguments: it runs once for each."""

    @wraps(work)
    def recall(rules: Rules, *more: Any) -> Any:
        key = (work, more) if more else work
        if key not in rules.memo:
            rules.memo[key] = work(rules, *more)
        return rules.memo[key]

    return cast("Work", recall)


def checked_rules(rules: R | str) -> R:
    """Check an argument that must be a rule set."""
    if isinstance(rules, Rules):
        return rules
    example = rules if isinstance(rules, str) else "risk"
    raise RulesError(f"Expected a rule set, such as rx.rules({example!r}), not {rules!r}.")
