"""Subnautica War's parameters. The rules find a creature's numbers by these patterns of name."""

from collections.abc import Iterator

from explorer.core.params import Param, group
from explorer.core.words import humanised

from . import tables
from .tables import rate_param, short_name, spoken

# fmt: off

def _statistics() -> Iterator[Param]:
    for species, (hp, damage, limit) in tables.CREATURES.items():
        name, title = spoken(species), humanised(species)
        yield Param(f"{species}_hp", hp, f"The hit points of an unhurt {name}.", 1, 30,
                    group="Hit points", label=f"{title} hit points")
        yield Param(f"{species}_damage", damage, f"The damage of one {name}'s strike.", 0, 20,
                    group="Damage")
        yield Param(f"{species}_stack_limit", limit, f"The most {name}s on a tile; 0 is no limit.",
                    0, 30, group="Stack limits", label=f"{title}s on a tile", ruling=not limit)


def _rates() -> Iterator[Param]:
    for biome, rates in tables.BIOMES.items():
        for species, tiles in rates.items():
            place, name = short_name(biome), spoken(species)
            yield Param(rate_param(biome, species), tiles,
                        f"{place} tiles that yield one {name} a turn; 0 yields none.", 0, 30,
                        label=f"{place} tiles per {name}")


def _swarms() -> Iterator[Param]:
    for species, (size, bonus) in tables.SWARMS.items():
        name = spoken(species)
        yield Param(f"{species}_swarm_size", size, f"Attackers that make one {name} swarm.", 1, 12)
        yield Param(f"{species}_swarm_bonus", bonus, f"The damage that a {name} swarm adds.", 0, 12)


def _rivalries() -> Iterator[Param]:
    for (striker, victim), bonus in tables.BONUSES.items():
        yield Param(f"{striker}_bonus_against_{victim}", bonus,
                    f"Extra damage that {striker}s deal to {victim}s.", 0, 12)
    for (victim, striker), armor in tables.ARMOR.items():
        yield Param(f"{victim}_armor_against_{striker}", armor,
                    f"Damage that a {victim} takes off each {striker}'s strike.", 0, 12,
                    label=f"{humanised(victim)} armour against {striker}")


PARAMS = (
    *group(
        "Armies",
        Param("army_cap_turns", 3, "A player may have this many turns' yield on the map.", 0, 20,
              label="Army cap, in turns of yield"),
        Param("army_cap", "per_species", "Cap each species by its own yield, or all together.",
              choices=("per_species", "total"), label="Kind of army cap", ruling=True),
        Param("cap_counts_garrisons", True, "Off leaves each tile's weakest creature out of the "
              "count.", ruling=True),
        Param("move_range", 1, "Tiles that a creature may move in a turn.", 1, 8, ruling=True),
        Param("creatures_left_behind", 1, "Creatures that must stay when others move or attack.",
              1, 4),
        Param("heal_per_turn", 0, "Hit points that a creature regains as its owner's turn starts.",
              0, 30, label="Healing per turn", ruling=True),
        Param("defenders_aim", False, "Ask the defender where each strike goes; off aims them "
              "automatically.", label="Defenders aim by hand", ruling=True),
    ),
    *_statistics(),
    *group("Yields", *_rates()),
    *group(
        "Swarms",
        *_swarms(),
        Param("blighter_swarm_counts", "blighters", "Which attackers make up a blighter swarm. "
              "The author wrote biters.", choices=("blighters", "biters"), ruling=True),
    ),
    *group(
        "Powers",
        *_rivalries(),
        Param("boneshark_immune_to_bleeder", True, "Bleeders do no damage to bonesharks."),
        Param("crabsquid_resistance_to_ampeel", 2, "An ampeel's damage to a crabsquid is divided "
              "by this.", 1, 8),
        Param("sandshark_ambush_bonus", 1, "Extra damage that a sandshark deals in attack.", 0, 12),
        Param("bleeder_heal_per_damage", 1, "Hit points that a bleeder regains for each that it "
              "removes.", 0, 5, label="Bleeder healing per damage"),
        Param("warper_jump_range", 2, "Tiles that a warper can jump; 0 is no jump.", 0, 8),
        Param("warper_jump_min_hp", 5, "Hit points that a warper needs to jump.", 1, 30,
              label="Warper hit points to jump"),
        Param("reaper_pulls", True, "A reaper may pull an enemy towards it."),
        Param("ampeel_immune_to_pulls", True, "An ampeel cannot be pulled."),
    ),
    *group(
        "Set-up",
        Param("draft_picks", 2, "Tiles that a player picks on the way out, and again on the way "
              "back.", 1, 10, label="Picks each way", setup=True),
        Param("starting_creatures", 2, "Creatures on each drafted tile, if its stack limit allows.",
              1, 10, ruling=True, setup=True),
    ),
    *group(
        "Victory",
        Param("victory_share", 0.75, "The share of all tiles that wins.", 0.05, 1.0,
              label="Share of tiles to win", step=0.01, ruling=True),
    ),
)
# fmt: on
