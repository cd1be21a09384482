"""A house's turn."""

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .state import Realm

chapter = Chapter("A turn")
chronicle = Chapter("The chronicle")
chronicle.remark(
    "W20",
    "Ruling: The game keeps a chronicle, round by round, which takes your notes and can be saved "
    "as Markdown. This is our own addition.",
)


@chapter.rule("W6")
def westeros_turn(table: Table, seat: int) -> None:
    """On its turn a house musters and collects gold, may make or end alliances, and then moves,
    spends and attacks, in that order."""
    realm: Realm = table.westeros
    realm.moved, realm.sailed, realm.gained, realm.tempted = {}, {}, [], []
    table.rules.check_victory(table, seat)
    table.rules.lapse_alliances(table, seat)
    table.rules.tighten_sieges(table, seat)
    table.rules.collect(table, seat)
    table.rules.diplomacy_phase(table, seat)
    table.rules.move_phase(table, seat)
    table.rules.spend_phase(table, seat)
    table.rules.attack_phase(table, seat)


@chapter.rule()
def collect(table: Table, seat: int) -> None:
    realm: Realm = table.westeros
    forfeit = seat in realm.oathbreakers
    spares_troops = not (forfeit and table.params.betrayal_costs_troops)
    if spares_troops:
        table.rules.muster(table, seat)
    gold = table.rules.income(table, seat)
    if forfeit:
        realm.oathbreakers.remove(seat)
        table.emit("forfeited", seat, gold=gold, muster=not spares_troops)
    else:
        realm.gold[seat] += gold
        table.emit("collected", seat, gold=gold)


@chapter.rule()
def plays_westeros(view: View, seat: int) -> bool:
    realm: Realm = view.westeros
    return realm.lives(seat)
