"""What a map's shape means for play: its choke points, and what its regions pay."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache
from html import escape
from math import nan
from typing import TYPE_CHECKING, Any

import networkx as nx

from explorer.core.errors import RulesError
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import listed
from explorer.draw.spec import Spec, as_figure
from explorer.draw.tables import Rows, table_html, table_text
from explorer.maps.board import NO_MATHS, Board, some_of
from explorer.maps.report_charts import Place, Worth, bonus_spec, side_by_side, traffic_spec

if TYPE_CHECKING:
    import pandas as pd

_MOST_ORIGINS = 450  # on a larger map, traffic is estimated from a sample of them
_ROWS_SHOWN = 30
_HEADINGS = {
    "region": "Region",
    "bonus": "Bonus",
    "territories": "Territories",
    "border_territories": "To guard",
    "borders": "Borders out",
    "bonus_per_territory": "Bonus a territory",
    "bonus_per_border_territory": "Bonus a guard",
    "par": "Par",
}


class MapReport:
    """`choke_points` are the territories without which the map falls apart, worst first, and
    `bridges` are the borders of which that is true. `territories` and `regions` are DataFrames.
    """

    def __init__(self, board: Board, rules: Rules | None = None) -> None:
        bonuses = {region.param: region.bonus for region in board.regions.values()}
        if rules is not None and not bonuses.keys() <= checked_rules(rules).params.keys():
            raise RulesError("These rules are played on another map. Use rules.with_map(board).")
        self._board = board
        self._places = _places(board)
        self._regions = _regions(board, bonuses if rules is None else rules.params)
        worst_first = sorted(self._places, key=lambda place: -place.cuts_off)
        self._chokes = {each.territory: each.cuts_off for each in worst_first if each.choke_point}
        self.choke_points = list(self._chokes)
        self.bridges = sorted((min(ends), max(ends)) for ends in nx.bridges(board.graph))

    @cached_property
    def territories(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._places)

    @cached_property
    def regions(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._regions)

    def figure(self) -> Any:
        """The map shaded by traffic, beside each region's bonus against its size and borders."""
        return as_figure(self._spec())

    def _spec(self) -> Spec:
        return side_by_side(*self._charts())

    def _charts(self) -> tuple[Spec, Spec]:
        return traffic_spec(self._board, self._places), bonus_spec(self._regions)

    def _sentences(self) -> list[str]:
        chokes = [f"{name} (cuts off {count:,})" for name, count in self._chokes.items()]
        busiest = sorted(self._places, key=lambda place: -place.traffic)[:3]
        about = "about " * (len(self._places) > _MOST_ORIGINS)
        busy = [f"{each.territory} ({about}{each.traffic:.0%})" for each in busiest if each.traffic]
        over = {each.region: each.bonus - each.par for each in self._regions}
        best, worst = (pick(over, key=over.__getitem__) for pick in (max, min))
        split = [each.region for each in self._regions if not each.connected]
        lines = [
            repr(self._board),
            f"Choke points: {some_of(chokes)}."
            if chokes
            else "No choke points: there is a way round every territory.",
            self.bridges
            and f"Borders with no way round: {some_of(map(' – '.join, self.bridges))}.",
            busy and f"On most of the shortest routes: {listed(busy)}.",
            over[best] >= 0.5
            and f"For its size and borders, {best} pays most above par, and {worst} most below.",
            split and f"In several pieces: {some_of(split)}.",
        ]
        return [line for line in lines if isinstance(line, str)]

    def _table(self) -> Rows:
        def cell(value: object) -> object:
            return f"{value:.2f}".replace("nan", "–") if isinstance(value, float) else value

        rows = [[cell(getattr(each, field)) for field in _HEADINGS] for each in self._regions]
        more = [[f"and {len(rows) - _ROWS_SHOWN:,} more", *[""] * (len(_HEADINGS) - 1)]]
        return [list(_HEADINGS.values()), *rows[:_ROWS_SHOWN], *more * (len(rows) > _ROWS_SHOWN)]

    def __repr__(self) -> str:
        return "\n".join([*self._sentences(), "", table_text(self._table())])

    def _repr_html_(self) -> str:
        title, *rest = map(escape, self._sentences())
        table = table_html(self._table())
        note = (
            "To guard: territories that border another region. Par: the map's bonuses, shared out "
            "by territories plus those to guard."
        )
        return (
            f'<div class="{NO_MATHS}"><p><b>{title}</b></p><p>{"<br>".join(rest)}</p>{table}'
            f"<p><small>{note}</small></p></div>"
        )


@lru_cache(maxsize=4)  # the app asks again whenever a bonus moves
def _places(board: Board) -> list[Place]:
    graph = board.graph
    sample = _MOST_ORIGINS**2 // len(graph) if len(graph) > _MOST_ORIGINS else None
    traffic = nx.betweenness_centrality(graph, k=sample, seed=0)
    cut_off = _cut_off(graph)
    return [
        Place(name, region, len(graph[name]), traffic[name], name in cut_off, cut_off.get(name, 0))
        for name, region in board.region_of.items()
    ]


def _cut_off(graph: Any) -> dict[str, int]:
    """For each choke point, how many territories it parts from the largest piece that is left."""
    # Blocks, which no one territory can split, and their territories form a tree.
    tree = nx.Graph(
        (number, name)
        for number, block in enumerate(nx.biconnected_components(graph))
        for name in block
    )
    parent, beneath = nx.dfs_predecessors(tree, 0), dict.fromkeys(tree, 0)
    found = {}
    for node in nx.dfs_postorder_nodes(tree, 0):
        below = [beneath[child] for child in tree[node] if child != parent.get(node)]
        beneath[node] = sum(below) + (node in graph)
        if below and node in graph:
            found[node] = len(graph) - 1 - max(*below, len(graph) - beneath[node])
    return found


def _regions(board: Board, bonuses: Mapping[str, int]) -> list[Worth]:
    regions = []
    for name, region in board.regions.items():
        ways_out = list(nx.edge_boundary(board.graph, region.territories))
        bonus, size = bonuses[region.param], len(region.territories)
        guards = len({inside for inside, _ in ways_out})
        whole = nx.is_connected(board.graph.subgraph(region.territories))
        rates = bonus / size, bonus / guards if guards else nan
        regions.append(Worth(name, bonus, size, guards, len(ways_out), whole, *rates, par=0))
    paid, burden = sum(each.bonus for each in regions), sum(each.burden for each in regions)
    return [each._replace(par=each.burden * paid / burden) for each in regions]
