"""Ships on the map: assigning them to territories, and the dice that they add there."""

from collections.abc import Callable
from functools import lru_cache

from explorer.core.book import Chapter
from explorer.core.errors import RulesError
from explorer.core.params import Param, Params, group
from explorer.core.rules import Rules
from explorer.core.table import Table
from explorer.core.view import View
from explorer.odds.combat.dice import Pool, Throw
from explorer.odds.combat.rules import Support

from .questions import AssignShips
from .state import NavyState

# fmt: off
PARAMS = group(
    "Ships on the map",
    Param("ship_die", "keep_best", "A ship's die only replaces a worse one, or can also add a pair "
          "to compare.", choices=("keep_best", "extra_pair"), label="A ship's die", ruling=True),
    Param("max_ship_dice", 0, "The most dice that ships add to one side; 0 is no limit.", 0, 20,
          label="Most dice from ships"),
    Param("dice_per_ship", 1, "Bonus dice that each ship gives.", 0, 3),
    Param("ship_reach", "anywhere", "Ships can aid any territory, or only those with a coast.",
          choices=("anywhere", "coast"), label="Ships reach", ruling=True),
)
SUPPORT = (
    Param("attack_ships", 0, "The attacker's ships that aid the territory.", 0, 20,
          label="Attacking ships"),
    Param("defense_ships", 0, "The defender's ships that aid the territory.", 0, 20,
          label="Defending ships"),
)
# fmt: on

chapter = Chapter("Ships on the map")


@chapter.wrap("scrabbleship_turn", "C2")
def assign_ships(word_turn: Callable[..., None], table: Table, seat: int) -> None:
    """A player ends their Scrabbleship turn by assigning each of their ships to aid a territory,
    their own or another's.

    [when_tiles_run_out=stop] Ruling: They go on doing so after word play has stopped.
    """
    word_turn(table, seat)
    state: NavyState = table.scrabbleship
    if state.fleets[seat]:
        posts = table.ask(seat, AssignShips())
        state.posts.update(posts)
        table.emit("ships_assigned", seat, posts=posts)


@chapter.rule("C2")
def within_reach(view: View, territory: str) -> bool:
    """[ship_reach=anywhere] Ruling: A ship can aid any territory, even one far inland.

    [ship_reach=coast] Ruling: A ship can aid only a territory with a coast.
    """
    return bool(view.params.ship_reach == "anywhere" or view.board.places[territory]["coast"])


def check_there_is_a_coast(rules: Rules) -> None:
    places = rules.design.board.places.values()
    if rules.params.ship_reach == "coast" and not any(place["coast"] for place in places):
        raise RulesError("No territory of this map has a coast. Use ship_reach='anywhere'.")


@chapter.wrap("battle_support", "C3")
def ships_aid(
    other_support: Callable[..., Support], view: View, seat: int, origin: str, target: str
) -> Support:
    """A ship joins every battle that its owner fights for its territory, whether as defender or
    as invader. It aids nobody until it has been assigned."""
    support = other_support(view, seat, origin, target)
    state: NavyState = view.scrabbleship
    if target in state.posts.values() and view.rules.within_reach(view, target):
        if ships := state.ships_at(seat, target):
            support = {**support, "attack_ships": ships}
        if ships := state.ships_at(view.risk.owner[target], target):
            support = {**support, "defense_ships": ships}
    return support


@chapter.wrap("dice", "C4")
def ship_dice(
    dice: Callable[..., Throw], params: Params, attackers: int, defenders: int, support: Support
) -> Throw:
    """Bonus dice for each ship that aids a side: {dice_per_ship}. Several ships add up.

    [max_ship_dice] The most bonus dice that a side gets is {max_ship_dice}.

    [ship_die=keep_best] Ruling: A side rolls its bonus dice with the rest, and keeps only as many
    of the best as it would have rolled without ships.

    [ship_die=extra_pair] [combat=pairs] Ruling: Bonus dice can add pairs to compare, up to one
    pair for each army of the smaller force.

    [ship_die=extra_pair] [combat=sum] Ruling: Bonus dice add to their side's sum.
    """
    throw = dice(params, attackers, defenders, support)
    attack = _bonus_dice(params, support.get("attack_ships", 0))
    defense = _bonus_dice(params, support.get("defense_ships", 0))
    if not (attack or defense):
        return throw
    kept = params.ship_die == "extra_pair"
    most = min(throw[0].keep + attack, throw[1].keep + defense)
    pairs = min(most, attackers, defenders) if kept and params.combat == "pairs" else None
    return _aided(throw, attack, defense, kept, pairs)


def _bonus_dice(params: Params, ships: int) -> int:
    dice: int = ships * params.dice_per_ship
    return min(dice, params.max_ship_dice or dice)


@lru_cache(maxsize=1_000)
def _aided(throw: Throw, attacking: int, defending: int, kept: bool, pairs: int | None) -> Throw:
    """A throw with so many more dice on each side. A table of odds asks for each many times."""
    attack, defense = throw[0].with_dice(attacking, kept), throw[1].with_dice(defending, kept)
    if pairs is not None:
        attack, defense = (Pool(side.sides, side.bonuses[:pairs]) for side in (attack, defense))
    return Throw(attack, defense)


chapter.remark(
    "C5",
    "A ship never attacks without armies, and no battle on the map can harm it. Once a word sinks "
    "it, it aids nobody.",
)
