"""Treachery: winning a garrison over with gold."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.params import Params
from explorer.core.table import Table

from .conquest import seize
from .state import Realm

chapter = Chapter("Treachery")


@chapter.rule("W8")
def bribe_sizes(params: Params) -> Sequence[int]:
    """A house may tempt the garrison of an enemy territory next to its own. It offers each troop
    and each knight there a bribe of {small_bribe}, {medium_bribe} or {large_bribe} gold."""
    return params.small_bribe, params.medium_bribe, params.large_bribe


@chapter.rule("W8")
def takes_bribe(params: Params, gold: int, face: int) -> bool:
    """A die of {treachery_sides} sides is rolled for each. The three bribes work on a roll of at
    most {small_bribe_roll}, {medium_bribe_roll} and {large_bribe_roll}."""
    return bool(
        (gold == params.small_bribe and face <= params.small_bribe_roll)
        or (gold == params.medium_bribe and face <= params.medium_bribe_roll)
        or (gold == params.large_bribe and face <= params.large_bribe_roll)
    )


@chapter.rule("W8")
def treachery(table: Table, seat: int, target: str, bribes: Sequence[int]) -> None:
    """If every bribe works, the garrison changes sides with its territory. If one fails, all do,
    and the gold is lost.

    Ruling: All bribes are paid before any roll. Catapults, a fortification, ships and a citadel
    that is not under siege go with the territory, which cannot attack that turn.

    Ruling: Treachery is part of spending, and is tried once a turn on a territory. Neutrals and
    besiegers can be bribed. The undead and a besieged garrison cannot.
    """
    realm: Realm = table.westeros
    defender = realm.owner[target]
    table.rules.keep_faith(table, seat, defender)
    params, chance = table.params, table.chance["treachery"]
    realm.gold[seat] -= sum(bribes)
    realm.tempted.append(target)
    faces, loyal = [], 0
    for gold in bribes:
        faces.append(chance.roll(params.treachery_sides))
        loyal += not table.rules.takes_bribe(params, gold, faces[-1])
    seizure = None if loyal else seize(realm, seat, target)
    table.tally(seat, "treacheries")
    table.emit(
        "treachery", seat, target=target, defender=defender, bribes=tuple(bribes),
        faces=tuple(faces), loyal=loyal, won=not loyal,
    )  # fmt: skip
    if seizure:
        table.rules.after_seizure(table, seizure)
