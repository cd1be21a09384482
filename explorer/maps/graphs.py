"""Maps as graphs, with a node for each territory: networkx and GraphML."""

import re
import warnings
from itertools import islice
from typing import Any

import networkx as nx

from explorer.core.errors import suggest
from explorer.maps.draft import Draft
from explorer.maps.values import (
    MAX_BORDERS,
    MAX_TERRITORIES,
    MapError,
    by_field,
    is_blank,
    quoted,
    too_many,
)

_MAX_TAGS = 10**6
_ONE_REGION = {"region": "Everywhere", "region_bonus": 0}


def read_graph(graph: Any, name: str, y_grows_south: bool = False) -> Draft:
    """Nodes have a table's columns as attributes. A graph without any region gets a single one."""
    if len(graph) > MAX_TERRITORIES:
        raise too_many("territories", MAX_TERRITORIES)
    defaults = graph.graph.get("node_default")  # GraphML's
    defaults = defaults if isinstance(defaults, dict) else {}
    nodes = {node: _fields(node, defaults | data) for node, data in graph.nodes(data=True)}
    placed = [str(each["territory"]) for each in nodes.values() if not is_blank(each.get("region"))]
    draft, names = Draft(name, y_grows_south), {}
    for node, values in nodes.items():
        where = f"Node {quoted(node)}"
        if placed and is_blank(values.get("region")):
            # A slip in an edge makes a new node, with no attributes.
            hint = suggest(values["territory"], placed)
            hint = f", or mend the border that names it. {hint}" if "Did you" in hint else "."
            raise MapError(f"{where} has no region. Give it one{hint}")
        names[node] = draft.add_territory(where, values if placed else values | _ONE_REGION)
    for one, other in graph.edges():
        draft.add_border(f"Node {quoted(one)}", names[one], names[other])
    return draft


def _fields(node: Any, attributes: dict[Any, Any]) -> dict[str, Any]:
    values = by_field(attributes)
    if is_blank(values.get("territory")):
        values["territory"] = node if isinstance(node, str | int | float) else str(node)
    if "pos" in attributes and "x" not in values:  # as networkx's own generators give it
        try:
            values["x"], values["y"] = attributes["pos"]
        except (TypeError, ValueError):
            raise MapError(f"Node {quoted(node)}: pos must be two numbers, x and y.") from None
    return values


def read_graphml(text: str, name: str) -> Draft:
    if "<!ENTITY" in text:
        raise MapError("It declares XML entities, which are not read. Export it again without.")
    for tag, what, limit, times in (
        ("node", "territories", MAX_TERRITORIES, 1),
        ("edge", "borders", MAX_BORDERS, 2),  # each may be given both ways
    ):
        if next(islice(re.finditer(rf"<{tag}\s", text), limit * times, None), None):
            raise too_many(what, limit)
    if text.count("<") > _MAX_TAGS:
        raise too_many("XML tags", _MAX_TAGS)
    try:
        with warnings.catch_warnings(action="ignore"):  # on ports and untyped keys
            graph = nx.parse_graphml(text.lstrip())
    except Exception as error:  # networkx lets through whatever its parsers raise
        raise MapError(
            f"It is damaged, or is not GraphML ({str(error)[:120]}). Export it again."
        ) from error
    return read_graph(graph, name, y_grows_south="yworks.com" in text[:2000])
