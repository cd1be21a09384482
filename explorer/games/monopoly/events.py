"""Monopoly's events, and the sentence that tells each."""

from collections.abc import Callable

from explorer.core.events import Event, EventType, with_reason
from explorer.core.view import View
from explorer.core.words import counted, listed

from .board import HOTEL, HOTELS_AT, Card, Track, dollars
from .debts import creditor_name
from .goods import bundle_in_words


def buildings_in_words(level: int) -> str:
    return counted(level, "house") if level < HOTEL else counted(HOTELS_AT[level], "hotel")


def card_in_words(card: Card, track: Track) -> str:
    amount = dollars(abs(card.amount))
    return {
        "advance_to": f"advance to {track.squares[card.square].name}",
        "advance_to_next": f"advance to the next {card.kind}, at a higher rent",
        "move_by": f"go back {counted(-card.steps, 'square')}",
        "go_to_jail": "go to jail",
        "keep_jail_release": "a release from jail, to keep",
        "bank": f"{'collect' if card.amount > 0 else 'pay'} {amount}",
        "each_opponent": f"{'collect' if card.amount > 0 else 'pay'} {amount} "
        f"{'from' if card.amount > 0 else 'to'} each opponent",
        "repairs": f"repairs, at {dollars(-card.per_house)} a house and "
        f"{dollars(-card.per_hotel)} a hotel",
    }[card.effect]


def _with(template: str, **names: str) -> Callable[[View, Event], str]:
    """A template in which amounts, dice and other players read as people would say them."""

    def sentence(view: View, event: Event) -> str:
        words = {**event.data, **names}
        for name, value in event.data.items():
            if name in ("creditor", "owner", "partner", "proposer"):
                words[name] = creditor_name(view, value)
            elif name in ("give", "take"):
                words[name] = bundle_in_words(view, value)
            elif name in ("amount", "dice"):
                words[name] = dollars(value) if name == "amount" else " + ".join(map(str, value))
        return template.format(player=view.name(event.seat), **words)

    return sentence


def _moved(view: View, event: Event) -> str:
    square = view.monopoly.track.squares[event.square]
    place = "Just Visiting" if square.kind == "jail" else square.name
    rolls = "rolls {dice} and " if event.dice else ""
    return _with(f"{{player}} {rolls}moves to {{place}}.", place=place)(view, event)


def _passed_go(view: View, event: Event) -> str:
    verb = "collects" if event.amount >= 0 else "pays"
    salary = dollars(event.amount - event.income)
    parts = f": {salary} salary and {dollars(event.income)} more" if event.income > 0 else ""
    return f"{view.name(event.seat)} {verb} {dollars(abs(event.amount))} at Go{parts}."


def _drew(view: View, event: Event) -> str:
    deck = event.deck.replace("_", " ").title()
    track = view.monopoly.track
    card = card_in_words(track.decks[event.deck][event.card], track)
    return f"{view.name(event.seat)} draws {deck}: {card}."


def _left_jail(view: View, event: Event) -> str:
    how = {"fine": "", "card": " with a release card", "doubles": " by rolling doubles"}[event.by]
    return f"{view.name(event.seat)} leaves jail{how}."


def _built(view: View, event: Event) -> str:
    what = "hotel" if event.level >= HOTEL else "house"
    now = (
        f", which makes {buildings_in_words(event.level)}" if event.level not in (1, HOTEL) else ""
    )
    return _with(f"{{player}} builds a {what} on {{deed}} for {{amount}}{now}.")(view, event)


def _sold(view: View, event: Event) -> str:
    left = listed(f"{buildings_in_words(level)} on {name}" for name, level in event.levels.items())
    what = "a building" if len(event.levels) == 1 else "buildings"
    sentence = _with(f"{{player}} sells {what} for {{amount}}, leaving {{left}}.", left=left)
    return sentence(view, event)


def _bankrupt(view: View, event: Event) -> str:
    deeds = counted(len(event.deeds), "deed")
    return _with(f"{{player}} is bankrupt. {{amount}} and {deeds} go to {{creditor}}.")(view, event)


def _refused(view: View, event: Event) -> str:
    return with_reason(_with("{player} refuses {proposer}'s offer.")(view, event), event)


_SALE, _TERMS = ("deed", "amount"), ("partner", "give", "take")

# fmt: off
EVENTS = (
    EventType("moved", "A token moves, by `dice` or by a card.", ("square", "dice"), _moved),
    EventType("passed_go", "A token passes or lands on Go.", ("amount", "income"), _passed_go),
    EventType("too_many_doubles", "Doubles are rolled once too often.", ("dice",),
              _with("{player} rolls {dice}: doubles once too often.")),
    EventType("jailed", "A player goes to jail.", (), "{player} goes to jail."),
    EventType("missed_doubles", "A roll in jail fails.", ("dice", "tries"),
              _with("{player} rolls {dice} in jail: no doubles on try {tries}.")),
    EventType("left_jail", "A player is freed by a fine, a card or doubles.", ("by",), _left_jail),
    EventType("drew_monopoly_card", "Chance or Community Chest is drawn.", ("deck", "card"), _drew),
    EventType("rolled_for_rent", "A card makes a new roll set a utility's rent.", ("dice",),
              _with("{player} rolls {dice} for the rent.")),
    EventType("bought_deed", "A deed is bought at its price.", _SALE,
              _with("{player} buys {deed} for {amount}.")),
    EventType("declined_deed", "A deed is not bought.", ("deed",), "{player} does not buy {deed}."),
    EventType("bid", "A bid is made.", _SALE, _with("{player} bids {amount} for {deed}.")),
    EventType("left_auction", "A bidder passes.", ("deed",), "{player} passes on {deed}."),
    EventType("won_auction", "A deed is sold at auction.", _SALE,
              _with("{player} wins {deed} at auction for {amount}.")),
    EventType("unsold", "An auction gets no bid.", ("deed",), "{deed} stays with the bank."),
    EventType("paid_rent", "Rent is paid.", (*_SALE, "owner"),
              _with("{player} pays {owner} {amount} rent for {deed}.")),
    EventType("paid_bank", "A tax, a fine or a fee is paid.", ("amount", "reason"),
              _with("{player} pays {amount} for {reason}.")),
    EventType("paid_player", "A card or a promise is paid out.", ("creditor", "amount"),
              _with("{player} pays {creditor} {amount}.")),
    EventType("won_jackpot", "Free Parking pays out.", ("amount",),
              _with("{player} takes the {amount} jackpot.")),
    EventType("built", "A house or a hotel is built.", (*_SALE, "level"), _built),
    EventType("sold_building", "A building is sold.", (*_SALE, "levels"), _sold),
    EventType("mortgaged", "A deed is mortgaged.", _SALE,
              _with("{player} mortgages {deed} for {amount}.")),
    EventType("lifted_mortgage", "A mortgage is lifted.", _SALE,
              _with("{player} lifts the mortgage on {deed} for {amount}.")),
    EventType("in_debt", "A player owes more than their cash.", ("creditor", "amount"),
              _with("{player} owes {creditor} {amount}, and must raise cash.")),
    EventType("bankrupt", "A player goes bankrupt.", ("creditor", "amount", "deeds"), _bankrupt),
    EventType("deal_offered", "A deal is offered.", _TERMS,
              _with("{player} offers {partner} {give} for {take}.")),
    EventType("deal_refused", "An offer is turned down.", ("proposer", "reason"), _refused),
    EventType("deal_made", "A deal is carried out.", _TERMS,
              _with("{partner} accepts: {player} gives {give}, and gets {take}.")),
)
# fmt: on
