"""The creatures, their powers and the biomes, as data. Every number here becomes a parameter."""

# fmt: off
# Hit points, damage, and the most on one tile (0 is no limit). Their order breaks ties.
CREATURES = {
    "stalker":            (4, 2, 6),
    "bleeder":            (2, 1, 10),
    "biter":              (1, 1, 8),
    "sandshark":          (4, 2, 5),
    "boneshark":          (5, 3, 4),
    "warper":             (8, 2, 2),
    "crabsquid":          (6, 3, 3),
    "ampeel":             (8, 4, 3),
    "blood_cave_crawler": (3, 2, 8),
    "blighter":           (1, 2, 6),
    "reaper":             (8, 4, 0),
    "cave_crawler":       (1, 2, 0),
}

# The size of a group, and the damage that each full group adds to an attack.
SWARMS = {
    "biter":              (4, 2),
    "blood_cave_crawler": (2, 2),
    "blighter":           (4, 1),
    "cave_crawler":       (3, 2),
}

# Extra damage that the first deals to the second.
BONUSES = {
    ("stalker", "stalker"):  1,
    ("crabsquid", "ampeel"): 4,
    ("ampeel", "boneshark"): 2,
    ("ampeel", "sandshark"): 1,
}

# Damage that the first takes off each strike of the second.
ARMOR = {
    ("boneshark", "stalker"):   1,
    ("boneshark", "sandshark"): 1,
}

# The tiles of a biome that yield one creature a turn.
BIOMES = {
    "Safe Shallows":      {"stalker": 4},
    "Kelp Forest":        {"stalker": 3, "bleeder": 1},
    "Bloodgrass":         {"biter": 1, "sandshark": 3},
    "Mushroom Forest":    {"boneshark": 3},
    "Underwater Islands": {"boneshark": 2},
    "Sparse Reef / Sea Treader's Path": {"warper": 4},
    "Blood Kelp":         {"crabsquid": 4, "ampeel": 3, "blood_cave_crawler": 2, "blighter": 2},
    "Grand Reef":         {"crabsquid": 3},
    "Koosh Zone":         {"boneshark": 3, "ampeel": 4},
    "Mountains":          {"biter": 2, "reaper": 6},
    "Dunes":              {"cave_crawler": 2, "sandshark": 4, "reaper": 8},
    "Crash Zone":         {"sandshark": 4, "reaper": 10},
}
# fmt: on


def short_name(biome: str) -> str:
    return biome.partition(" / ")[0]


def biome_key(biome: str) -> str:
    """A biome as it is spelt in parameters and columns: `blood_kelp`."""
    return short_name(biome).lower().replace(" ", "_")


def rate_param(biome: str, species: str) -> str:
    return f"{biome_key(biome)}_tiles_per_{species}"


def spoken(species: str) -> str:
    return species.replace("_", " ")
