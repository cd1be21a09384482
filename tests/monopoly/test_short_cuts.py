"""What spares Monopoly work gives the same results as the long way."""

from itertools import product
from random import Random

import explorer as rx
from explorer.core.forms import filled
from explorer.games.monopoly.board import STOCK
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.monopoly.deeds import Bid
from explorer.games.monopoly.holdings import holdings
from explorer.games.monopoly.turn import AfterMoving
from tests.monopoly.positions import Position


def test_the_survey_follows_deeds_however_they_change_hands():
    table, random, seen = Position(), Random(1), set()
    state, seats = table.monopoly, range(3)
    earlier = table.seen_by(0).monopoly
    for _ in range(400):
        deeds, seat = random.sample([*STOCK.deeds], 3), random.choice([*seats, *seats, None])
        deeds = [deed for deed in deeds if seat is not None or deed in state.owner]
        if random.random() < 0.5:
            state.hand_over(deeds, seat)
        elif seat is None:  # as a user's rule might
            state.owner = {deed: each for deed, each in state.owner.items() if deed not in deeds}
        else:
            state.owner.update(dict.fromkeys(deeds, seat))
        if random.random() < 0.3:
            continue
        if random.random() < 0.1:
            assert earlier.assets(0) == 1500
        held = holdings(random.choice([state, table.window(1).monopoly]))
        dearest_first = [*reversed(STOCK.color_groups.values())]
        holders = {group: {*map(state.owner.get, group)} for group in dearest_first}
        full = [group for group in dearest_first if holders[group] in ({0}, {1}, {2})]
        assert held.grouped == {street for group in full for street in group}
        for each in seats:
            own = state.deeds(each)
            assert sorted(held.deeds(each)) == sorted(own)
            assert held.prices().get(each, 0) == sum(STOCK.prices[deed] for deed in own)
            assert [*held.groups.get(each, ())] == [g for g in full if each in holders[g]]
            assert [share[each] for share in held.shares.get(each, ())] == [
                tuple(street for street in group if street in own)
                for group in dearest_first
                if each in holders[group] and None not in holders[group] and group not in full
            ]
        seen.update(full)
    assert len(seen) == len(STOCK.color_groups)


def by_form(question, answer):
    try:
        return filled(question.fields, answer) == answer
    except rx.IllegalMove:
        return False


def test_orders_about_deeds_and_bids_are_allowed_just_as_their_forms_allow_them():
    table = Position().own(0, 1, 3, level=2).own(0, 37, 39, 5).own(0, 12, mortgaged=True).own(1, 6)
    actions = "build", "sell_building", "mortgage", "lift_mortgage", "offer_deal", "fly"
    for table.cash[0] in (0, 100, 200):
        for menu in (table.bind(0, AfterMoving()), table.bind(0, RaiseCash(900, 1))):
            for order in product(actions, [*STOCK.deeds, "Nowhere"]):
                assert menu.permits(*order) == menu.allows(order) == by_form(menu, order)
        bid = table.bind(0, Bid("Short Line", 50, 1, 49))
        for amount in (0, 49, 50, 100, 101, 800, 2000):
            assert bid.allows(amount) == by_form(bid, amount)
