"""Risk positions for tests."""

import explorer as rx
from tests.helpers import Scripted


def position(holdings=None, name="risk", players=4, rest=1, **params):
    """A table with {territory: (seat, armies)}. The seat `rest` has one army on all others."""
    table = Scripted(rx.rules(name, **params), players)
    for territory in table.board.territories:
        owner, armies = (holdings or {}).get(territory, (rest, 1))
        table.risk.owner[territory], table.risk.armies[territory] = owner, armies
    return table


def give_land(table, seat, count=0, regions=(), armies=1):
    """Give a seat whole regions, then so many more territories, completing no other region."""
    names = [each for region in regions for each in table.board.regions[region].territories]
    others = [region for name, region in table.board.regions.items() if name not in regions]
    names += [each for region in others for each in region.territories[:-1]][:count]
    for name in names:
        table.risk.owner[name], table.risk.armies[name] = seat, armies


def give_cards(table, seat, *symbols):
    """Move cards with these symbols from the deck to a hand, none showing the seat's own land."""
    risk, given = table.risk, []
    for symbol in symbols:
        card = next(
            card
            for card in risk.deck
            if table.board.places.get(card, {"card": "wild"})["card"] == symbol
            and risk.owner.get(card) != seat
        )
        risk.deck.remove(card)
        given.append(card)
    risk.hands[seat] += given
    return tuple(given)


def armies(table, *names):
    return tuple(table.risk.armies[name] for name in names)
