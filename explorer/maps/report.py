"""What a map's shape means for play: its choke points, and what its regions pay."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Any

import networkx as nx
import pandas as pd

from explorer.core.errors import RulesError
from explorer.core.rules import Rules, checked_rules
from explorer.core.words import listed
from explorer.draw.spec import Spec, as_figure
from explorer.maps.board import NO_MATHS, Board, Region, some_of
from explorer.maps.report_charts import bonus_spec, side_by_side, traffic_spec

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
        self.territories = _territories(board).copy()
        self.regions = _regions(board, bonuses if rules is None else rules.params)
        chokes = self.territories[self.territories["choke_point"]]
        self.choke_points: list[str] = list(
            chokes.sort_values("cuts_off", ascending=False, kind="stable")["territory"]
        )
        self.bridges = sorted((min(ends), max(ends)) for ends in nx.bridges(board.graph))

    def figure(self) -> Any:
        """The map shaded by traffic, beside each region's bonus against its size and borders."""
        return as_figure(self._spec())

    def _spec(self) -> Spec:
        return side_by_side(*self._charts())

    def _charts(self) -> tuple[Spec, Spec]:
        return traffic_spec(self._board, self.territories), bonus_spec(self.regions)

    def _sentences(self) -> list[str]:
        places, regions = self.territories.set_index("territory"), self.regions
        chokes = [f"{name} (cuts off {places['cuts_off'][name]:,})" for name in self.choke_points]
        busiest = places["traffic"].nlargest(3)
        about = "about " * (len(places) > _MOST_ORIGINS)
        busy = [f"{name} ({about}{share:.0%})" for name, share in busiest.items() if share]
        over = (regions["bonus"] - regions["par"]).set_axis(regions["region"])
        split = list(regions["region"][~regions["connected"]])
        lines = [
            repr(self._board),
            f"Choke points: {some_of(chokes)}."
            if chokes
            else "No choke points: there is a way round every territory.",
            self.bridges
            and f"Borders with no way round: {some_of(map(' – '.join, self.bridges))}.",
            busy and f"On most of the shortest routes: {listed(busy)}.",
            over.max() >= 0.5
            and f"For its size and borders, {over.idxmax()} pays most above par, and "
            f"{over.idxmin()} most below.",
            split and f"In several pieces: {some_of(split)}.",
        ]
        return [line for line in lines if isinstance(line, str)]

    def _table(self) -> pd.DataFrame:
        return self.regions[list(_HEADINGS)].rename(columns=_HEADINGS).round(2)

    def __repr__(self) -> str:
        table = self._table().to_string(index=False, max_rows=_ROWS_SHOWN, na_rep="–")
        return "\n".join([*self._sentences(), "", table])

    def _repr_html_(self) -> str:
        title, *rest = map(escape, self._sentences())
        table = self._table().to_html(index=False, max_rows=_ROWS_SHOWN, na_rep="–", border=0)
        note = (
            "To guard: territories that border another region. Par: the map's bonuses, shared out "
            "by territories plus those to guard."
        )
        return (
            f'<div class="{NO_MATHS}"><p><b>{title}</b></p><p>{"<br>".join(rest)}</p>{table}'
            f"<p><small>{note}</small></p></div>"
        )


@lru_cache(maxsize=4)  # the app asks again whenever a bonus moves
def _territories(board: Board) -> pd.DataFrame:
    graph = board.graph
    sample = _MOST_ORIGINS**2 // len(graph) if len(graph) > _MOST_ORIGINS else None
    traffic = nx.betweenness_centrality(graph, k=sample, seed=0)
    cut_off = _cut_off(graph)
    return pd.DataFrame(
        {
            "territory": name,
            "region": board.region_of[name],
            "neighbors": len(board.neighbors[name]),
            "traffic": traffic[name],
            "choke_point": name in cut_off,
            "cuts_off": cut_off.get(name, 0),
        }
        for name in board.territories
    )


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


def _regions(board: Board, bonuses: Mapping[str, int]) -> pd.DataFrame:
    def row(region: Region) -> dict[str, Any]:
        ways_out = list(nx.edge_boundary(board.graph, region.territories))
        return {
            "region": region.name,
            "bonus": bonuses[region.param],
            "territories": len(region.territories),
            "border_territories": len({inside for inside, _ in ways_out}),
            "borders": len(ways_out),
            "connected": nx.is_connected(board.graph.subgraph(region.territories)),
        }

    table = pd.DataFrame(map(row, board.regions.values()))
    bonus, guarded = table["bonus"], table["border_territories"]
    burden = table["territories"] + guarded
    return table.assign(
        bonus_per_territory=bonus / table["territories"],
        bonus_per_border_territory=bonus / guarded.where(guarded > 0),
        par=burden * bonus.sum() / burden.sum(),
    )
