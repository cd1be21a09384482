"""What the land yields each turn."""

from typing import Any

from explorer.core.book import Chapter
from explorer.core.events import Event
from explorer.core.forms import Form
from explorer.core.questions import InParts
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted

from .orders import not_held
from .state import NEUTRAL, Realm
from .words import RULE, against

chapter = Chapter("Muster and gold")


@chapter.rule("W2")
def troop_yield(view: View, territory: str) -> int:
    """A territory's yield of troops starts at {territory_troops}. A town there raises it by
    {town_troops}, a port by {port_troops} and a citadel by {citadel_troops}.

    Ruling: Where a citadel stands in a town, both count, for troops and for gold.
    """
    params, board = view.params, view.board
    place = board.places[territory]
    troops: int = params.territory_troops
    if place["town"]:
        troops += params.town_troops
    if place["port"]:
        troops += params.port_troops
    if territory in board.citadels and view.westeros.has_citadel(territory):
        troops += params.citadel_troops
    return troops


@chapter.rule("W2")
def muster(table: Table, seat: int) -> None:
    """[muster=add] Ruling: Each turn the whole yield is added, where it is raised.

    [muster=top_up] Ruling: Troops appear where they are raised, but only until the house has
    {top_up_turns} turns' yield in all, counting any under siege. It chooses where to fall short.
    Bought troops may take it over that limit.
    """
    realm: Realm = table.westeros
    due = _yields(table, seat)
    allowed = full = sum(due.values())
    if table.params.muster == "top_up":
        room = full * table.params.top_up_turns - realm.standing(seat)["armies"]
        allowed = max(min(room, full), 0)
    if allowed == full:
        _raise_all(realm, due)
    table.emit("mustered", seat, troops=allowed, full_yield=full)
    while 0 < allowed < full:
        territory, troops = table.ask(seat, Muster(due, allowed))
        realm.troops[territory] += troops
        due[territory] -= troops
        allowed -= troops
        table.emit("raised", seat, territory=territory, troops=troops)


@chapter.rule("W4")
def income(view: View, seat: int) -> int:
    """Each turn a house collects {town_gold} gold for each town, {port_gold} for each port and
    {citadel_gold} for each citadel. What it does not spend, it keeps."""
    realm: Realm = view.westeros
    params, board, owner = view.params, view.board, realm.owner
    towns, ports = board.at_towns(owner).count(seat), board.at_ports(owner).count(seat)
    citadels = board.at_citadels(owner).count(seat)
    for territory in realm.sieges:
        citadels -= owner[territory] == seat
    return int(towns * params.town_gold + ports * params.port_gold + citadels * params.citadel_gold)


@chapter.on("round_ended", "W3")
def neutrals_muster(table: Table, event: Event) -> None:
    """Ruling: Neutral troops only defend.

    [neutrals_grow] Ruling: They add their yield at the end of each round.
    """
    realm: Realm = table.westeros
    if table.params.neutrals_grow and (due := _yields(table, NEUTRAL)):
        _raise_all(realm, due)
        table.emit("neutrals_grew", troops=sum(due.values()))


def _yields(table: Table, seat: int) -> dict[str, int]:
    troop_yield, owners = table.rules.troop_yield, table.westeros.owner.items()
    return {each: troop_yield(table, each) for each, owner in owners if owner == seat}


def _raise_all(realm: Realm, due: dict[str, int]) -> None:
    for territory, troops in due.items():
        realm.troops[territory] += troops


class Muster(InParts):
    """Answer with a territory to raise all that it can, or with (territory, troops)."""

    kind = "muster"

    def __init__(self, due: dict[str, int], troops: int) -> None:
        self.due, self.troops = due, troops

    @property
    def text(self) -> str:
        return f"Your host is nearly full. Choose where to raise {counted(self.troops, 'troop')}."

    def fields(self, form: Form) -> tuple[str, int]:
        name = form.place("territory", self.view.westeros.owner, self.yields_none, self.due)
        most, what = min(self.due[name], self.troops), f"The troops raised in {name}"
        return name, form.amount("troops", 1, most, most, what, RULE["W2"])

    def yields_none(self, name: str) -> str | None:
        spent = None if self.due.get(name) else f"{name} yields no more troops this turn."
        return not_held(self.view, self.seat, "W2", name) or (spent and against("W2", spent))

    def describe(self, order: Any) -> str:
        return "{} (+{})".format(*self.check(order))
