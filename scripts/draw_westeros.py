"""Redraw the outlines in explorer/games/westeros/data/board.json: python scripts/draw_westeros.py

The coast is our own drawing, in the rough units of the territories' x and y, where y grows south.
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import shapely
from shapely.ops import polylabel

from explorer.maps.outlines import with_outlines

DATA = Path(__file__).parent.parent / "explorer" / "games/westeros/data/board.json"

MAINLAND = """
    470,96 520,96 570,96 620,96 680,96 676,130 660,165 684,190 720,192 765,205 790,240 775,285
    735,300 700,312 690,335 712,365 738,385 775,425 748,445 715,440 695,462 678,495 655,530 615,545
    580,530 555,545 520,560 500,590 505,625 530,650 570,668 600,655 606,625 616,592 634,616 646,582
    664,610 682,580 694,614 722,594 720,632 746,640 725,672 735,700 765,715 790,730 832,752 826,797
    785,815 740,812 700,816 650,818 612,832 640,850 690,850 740,840 778,836 755,868 728,890 712,920
    690,945 672,972 640,990 670,1008 705,1004 728,996 748,990 742,1030 736,1065 746,1095 732,1130
    712,1150 738,1168 775,1180 782,1215 745,1245 690,1245 640,1235 590,1232 545,1240 515,1262
    545,1290 600,1300 660,1305 720,1298 780,1290 822,1300 794,1335 788,1370 745,1400 690,1408
    620,1416 540,1411 470,1421 400,1413 352,1400 332,1365 314,1340 296,1372 254,1378 224,1355
    215,1318 228,1292 188,1292 168,1260 180,1215 212,1188 248,1170 264,1148 232,1128 208,1092
    180,1058 180,1012 204,978 214,950 204,915 228,880 238,845 272,818 320,803 358,800 380,780
    390,748 378,722 360,702 372,678 358,652 322,655 280,664 235,655 196,630 203,592 245,572
    300,570 350,570 388,555 350,538 300,533 255,520 215,515 175,490 148,450 158,402 195,378
    225,350 200,308 222,272 255,305 300,292 345,272 390,266 425,245 438,205 452,160 466,130
"""
ISLANDS = (
    "722,92 750,62 790,66 812,100 800,142 765,160 730,148 712,122",  # Skagos
    "282,180 305,148 345,140 380,162 378,205 345,230 300,226",  # Bear Island
    "118,738 145,706 190,702 222,722 250,700 300,698 326,726 314,764 272,778 228,760 200,790 "
    "150,794 122,772",  # Pyke and Harlaw
    "762,912 792,888 838,888 866,915 856,958 812,974 772,956",  # Dragonstone
    "786,1095 806,1062 842,1056 858,1090 846,1132 810,1148 786,1130",  # Tarth
    "100,1372 130,1348 170,1358 198,1388 188,1420 146,1424 116,1402",  # The Arbor
)
BEYOND_THE_WALL = "470,96 440,80 400,84 365,60 380,-6 690,-6 672,50 692,72 680,96"

# Room for the counters: these are drawn a little away from their rough centres.
MOVED = {
    "Pyke": (170, 748), "Harlaw": (274, 738), "Dragonstone": (812, 930), "Tarth": (820, 1102),
    "The Arbor": (150, 1388), "The Crag": (292, 840), "Golden Tooth": (358, 884),
    "Casterly Rock": (268, 932), "Silverhill": (345, 1005), "Riverrun": (440, 836),
    "Stoney Sept": (440, 935), "Gulltown": (790, 778), "The Eyrie": (684, 758),
    "Searoad Marshes": (299, 1095), "Crakehall": (232, 1025), "Kingswood": (642, 1045),
}  # fmt: skip
# Ports and the ends of white lines need a shore.
CLAIMS = {
    "The Gift": "480,125 470,165 520,170",
    "Winterfell": "440,232 470,265",
    "Wolfswood": "235,305 300,320",
    "Kingswood": "700,1020 738,1000",
    "Searoad Marshes": "228,1112",
    "Widow's Watch": "745,420",
    "The Dreadfort": "685,322",
    "The Neck": "362,640 395,615 505,612",
    "The Twins": "376,690 400,690 490,690",
    "The Trident": "395,756 435,765",
    "Riverrun": "374,800",
    "Barrowlands": "330,525 370,530",
    "Highgarden": "264,1172",
    "Harrenhal": "608,845",
    "Mountains of the Moon": "530,660 610,805",
    "Red Mountains": "322,1335 505,1265",
}
# Where each port's ships lie.
ANCHORAGES = {
    "Wolfswood": (272, 262), "Cape Kraken": (166, 604), "Harlaw": (318, 682),
    "The Trident": (354, 752), "Pyke": (104, 672), "Casterly Rock": (174, 926),
    "Oldtown": (138, 1244), "Sunspear": (824, 1362), "Storm's End": (762, 1152),
    "King's Landing": (712, 972), "Dragonstone": (896, 926), "Gulltown": (862, 778),
    "White Harbor": (676, 548), "Widow's Watch": (806, 412),
}  # fmt: skip


def on_screen(x: float, y: float) -> tuple[float, float]:
    """A screen is wide, and the south is crowded: widen the land and shorten the North."""
    return round(1.62 * x, 1), round(-float(np.interp(y, [-10, 660, 1500], [-7, 455, 1295])), 1)


def points(text: str) -> list[tuple[float, float]]:
    return [on_screen(*map(float, pair.split(","))) for pair in text.split()]


def rugged(text: str, chance: Random) -> list[tuple[float, float]]:
    """A ring with coves and headlands between its points. A level stretch is the Wall."""
    ring = points(text)
    for depth in (0.16, 0.14):
        finer = []
        for (x, y), (next_x, next_y) in pairwise([*ring, ring[0]]):
            push = 0 if y == next_y else depth * (2 * chance.random() - 1)
            middle = (x + next_x) / 2 + push * (next_y - y), (y + next_y) / 2 - push * (next_x - x)
            finer += [(x, y), middle]
        ring = finer
    return ring


def rounded(ring: Sequence[Sequence[float]]) -> Any:
    kept = shapely.remove_repeated_points(shapely.LineString(np.round(ring, 1)))
    return shapely.get_coordinates(kept).tolist()


def label_point(ring: list[list[float]]) -> list[int]:
    """The middle of the largest wide oval that fits, since a name is much wider than high."""
    point = polylabel(shapely.Polygon(np.divide(ring, (2.4, 1))), 0.5)
    return [round(point.x * 2.4), round(point.y)]


def redraw(data: dict[str, Any]) -> dict[str, Any]:
    chance = Random(1)
    drawn = with_outlines(
        {**data, "lanes": data["white_lines"]},
        {
            t["name"]: on_screen(*MOVED.get(t["name"], (t["x"], t["y"])))
            for t in data["territories"]
        },
        [rugged(text, chance) for text in (MAINLAND, *ISLANDS)],
        {name: points(text) for name, text in CLAIMS.items()},
    )
    for territory in drawn["territories"]:
        territory["rings"] = [rounded(ring) for ring in territory["rings"]]
        territory["label"] = label_point(territory["rings"][0])
        if territory["port"]:
            territory["anchorage"] = list(on_screen(*ANCHORAGES[territory["name"]]))
    wall = points("470,96 680,96")
    return {**drawn, "wall": wall, "beyond_the_wall": rounded(rugged(BEYOND_THE_WALL, chance))}


def as_text(data: dict[str, Any]) -> str:
    """JSON with an item a line, so that a change shows as a small diff."""

    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    def lines(value: object) -> str:
        if isinstance(value, list) and isinstance(value[0], dict):
            return "[\n" + ",\n".join(map(compact, value)) + "\n]"
        return compact(value)

    return "{\n" + ",\n".join(f'"{key}":{lines(value)}' for key, value in data.items()) + "\n}\n"


if __name__ == "__main__":
    DATA.write_text(as_text(redraw(json.loads(DATA.read_text("utf-8")))), "utf-8")
