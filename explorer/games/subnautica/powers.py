"""The creatures' powers. Each rule finds its numbers by the names of parameters."""

from collections.abc import Mapping

from explorer.core.book import Chapter
from explorer.core.params import Params
from explorer.core.table import Table

from . import reach
from .bestiary import Creature, stat
from .state import Seabed
from .tables import SWARMS, spoken

chapter = Chapter("Powers")


@chapter.rule("N9")
def swarm_strikes(params: Params, attackers: Mapping[str, int]) -> list[tuple[str, int]]:
    """Ruling: Each full swarm among the attackers, counted before losses, makes one more strike
    of its own species. Defenders do not swarm.

    [blighter_swarm_counts=blighters] Ruling: The author counts biters for the blighters' swarm,
    which we take for a slip: blighters count.

    [blighter_swarm_counts=biters] Ruling: It is the biters that count towards the blighters' swarm,
    provided that a blighter attacks with them.
    """
    strikes = []
    for species in attackers:
        size = stat(params, f"{species}_swarm_size")
        if size > 0 and (bonus := stat(params, f"{species}_swarm_bonus")):
            option = f"{species}_swarm_counts"
            members = params[option].removesuffix("s") if option in params else species
            strikes += [(species, bonus)] * (attackers.get(members, 0) // size)
    return strikes


for _name in SWARMS:
    chapter.remark(
        "N9",
        f"A {spoken(_name)} swarm is {{{_name}_swarm_size}} strong, "
        f"and adds {{{_name}_swarm_bonus}} damage.",
    )


@chapter.rule("N10")
def extra_damage(params: Params, striker: str, victim: str, attacking: bool) -> int:
    """Stalkers deal {stalker_bonus_against_stalker} more to each other. Crabsquids deal
    {crabsquid_bonus_against_ampeel} more to ampeels. Ampeels deal {ampeel_bonus_against_boneshark}
    more to bonesharks, and {ampeel_bonus_against_sandshark} more to sandsharks.

    A sandshark that strikes first deals {sandshark_ambush_bonus} more.

    Ruling: It strikes first whenever its side attacks.
    """
    ambush = stat(params, f"{striker}_ambush_bonus") if attacking else 0
    return ambush + stat(params, f"{striker}_bonus_against_{victim}")


@chapter.rule("N12")
def damage_taken(params: Params, striker: str, victim: str, damage: int) -> int:
    """A boneshark's armour stops {boneshark_armor_against_stalker} of a stalker's damage and
    {boneshark_armor_against_sandshark} of a sandshark's. An ampeel's damage to a crabsquid is
    divided by {crabsquid_resistance_to_ampeel}.

    [boneshark_immune_to_bleeder] Bleeders do no damage to bonesharks.

    Ruling: Bonuses are added first, then armour comes off, then the rest is divided and rounded
    down. Damage is never below 0.
    """
    if stat(params, f"{victim}_immune_to_{striker}"):
        return 0
    pierced = max(damage - stat(params, f"{victim}_armor_against_{striker}"), 0)
    return pierced // max(stat(params, f"{victim}_resistance_to_{striker}"), 1)


@chapter.rule("N11")
def healing(params: Params, species: str, removed: int) -> int:
    """A bleeder regains {bleeder_heal_per_damage} for each point of damage that it deals.

    Ruling: It heals after the exchange, if it lives, and never beyond its full hit points. Only
    hit points that it really removed count.
    """
    return removed * stat(params, f"{species}_heal_per_damage")


@chapter.rule("N14")
def jump_range(params: Params, species: str, hit_points: int) -> int:
    """[warper_jump_range] A warper with hit points of {warper_jump_min_hp} or more can move as far
    as {warper_jump_range} at once.

    [warper_jump_range] Ruling: It jumps whatever lies between, gaps in the map too, and may attack
    that way. Its target strikes back, and it returns unless it takes the tile.
    """
    fit = hit_points >= stat(params, f"{species}_jump_min_hp")
    return stat(params, f"{species}_jump_range") if fit else 0


@chapter.rule("N15")
def pull(table: Table, seat: int, origin: str, target: str, into: str, prey: Creature) -> None:
    """[reaper_pulls] A reaper may drag a single creature into an empty tile between the two.

    [reaper_pulls] [ampeel_immune_to_pulls] It cannot drag an ampeel.

    [reaper_pulls] Ruling: The pull takes the place of the reaper's move, even if it is alone on its
    tile. It chooses an enemy two tiles away and a free tile that touches both. The prey holds that
    tile for its owner at once, can be attacked there, and cannot be pulled again that turn. A tile
    that a pull empties is free.
    """
    sea: Seabed = table.subnautica
    victim, puller = sea.owner[target], reach.puller(table, origin)
    assert puller, "the order was checked"
    sea.spent[origin] = (*sea.spent.get(origin, ()), puller)
    sea.take(target, (prey,))
    sea.put(into, victim, (prey,))
    sea.pulled.append(into)
    table.emit(
        "pulled", seat, origin=origin, target=target, into=into, defender=victim, puller=puller,
        prey=prey,
    )  # fmt: skip
    table.rules.win_by_share(table, victim)
