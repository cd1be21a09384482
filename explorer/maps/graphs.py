"""Maps as graphs, with a node for each territory: networkx, GraphML and GML."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.etree import ElementTree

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

Nodes = dict[Any, dict[Any, Any]]  # the attributes of each

GML = re.compile(r"^[ \t]*graph\s*\[", re.MULTILINE)
_MAX_TAGS = 10**6
_MAX_GML = 5 * 10**6  # characters


def read_graph(graph: Any, name: str) -> Draft:
    """Nodes have a table's columns as attributes."""
    defaults = graph.graph.get("node_default")  # of a graph that networkx read from GraphML
    defaults = defaults if isinstance(defaults, dict) else {}
    nodes = {node: defaults | data for node, data in graph.nodes(data=True)}
    return _filled(Draft(name), nodes, graph.edges(), {})


def _filled(
    draft: Draft, nodes: Nodes, edges: Iterable[tuple[Any, Any]], parents: Mapping[Any, Any]
) -> Draft:
    """A node that is the parent of others is no territory: it gives them their region."""
    if len(nodes) > 2 * MAX_TERRITORIES:
        raise too_many("territories", MAX_TERRITORIES)
    fields = {node: _fields(node, data) for node, data in nodes.items()}
    groups = {node: fields.pop(node) for node in dict.fromkeys(parents.values()) if node in fields}
    for node, values in fields.items():
        if group := groups.get(parents.get(node)):
            values.setdefault("region", group.get("region", group["territory"]))
            values.setdefault("region_bonus", group.get("region_bonus"))
    placed = [str(each["territory"]) for each in fields.values() if "region" in each]
    names = {}
    for node, values in fields.items():
        where = f"Node {quoted(node)}"
        if placed and "region" not in values:
            # A slip in an edge makes a new node, with no attributes.
            hint = suggest(values["territory"], placed)
            hint = f", or mend the border that names it. {hint}" if "Did you" in hint else "."
            raise MapError(f"{where} has no region. Give it one{hint}")
        names[node] = draft.add_territory(where, values)
    for one, other in edges:
        if group := groups.get(one) or groups.get(other):
            raise MapError(
                f"A border ends at the group {quoted(group['territory'])}. Draw it to one of the "
                "territories inside."
            )
        draft.add_border(f"Node {quoted(one)}", names[one], names[other])
    return draft


def _fields(node: Any, attributes: dict[Any, Any]) -> dict[str, Any]:
    values = by_field({key: value for key, value in attributes.items() if not is_blank(value)})
    values.setdefault("territory", node if isinstance(node, str | int | float) else str(node))
    if "pos" in attributes and "x" not in values:  # as networkx's own generators give it
        try:
            values["x"], values["y"] = attributes["pos"]
        except (TypeError, ValueError):
            raise MapError(f"Node {quoted(node)}: pos must be two numbers, x and y.") from None
    return values


def read_gml(text: str, name: str) -> Draft:
    if len(text) > _MAX_GML:
        raise too_many("characters of GML", _MAX_GML)
    try:
        # Or networkx would refuse a border that is given both ways.
        graph = nx.parse_gml(GML.sub(r"\g<0> multigraph 1 ", text, count=1), label=None)
    except Exception as error:  # networkx lets through whatever its parser raises
        raise _damaged("GML", error) from error
    nodes: Nodes = {}
    for node, data in graph.nodes(data=True):
        drawn = data.get("graphics")
        nodes[node] = {k: drawn[k] for k in "xy" if isinstance(drawn, dict) and k in drawn} | data
    parents = {node: data["gid"] for node, data in nodes.items() if type(data.get("gid")) is int}
    return _filled(Draft(name, y_grows_south="yFiles" in text[:200]), nodes, graph.edges(), parents)


def read_graphml(text: str, name: str) -> Draft:
    """networkx's reader would lose yEd's groups, and the defaults of keys that are for="all"."""
    if "<!ENTITY" in text:
        raise MapError("It declares XML entities, which are not read. Export it again without.")
    if text.count("<") > _MAX_TAGS:
        raise too_many("XML tags", _MAX_TAGS)
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise _damaged("GraphML", error) from error
    if len(root.findall("{*}graph")) > 1 or root.find(".//{*}hyperedge") is not None:
        raise MapError("It holds several graphs, or hyperedges. Export one graph of plain edges.")
    keys = [key for key in root.iterfind("{*}key") if key.get("for", "all") in ("node", "all")]
    titles = {key.get("id"): key.get("attr.name", key.get("id")) for key in keys}
    defaults = {titles[key.get("id")]: key.findtext("{*}default") for key in keys}
    nodes: Nodes = {}
    parents: dict[Any, Any] = {}
    for node in root.iterfind(".//{*}node"):
        if (key := node.get("id")) in nodes:
            raise MapError(f"Two nodes have the id {quoted(key)}. Rename one.")
        data = {titles.get(each.get("key")): each.text for each in node.iterfind("{*}data")}
        inside = {each.get("id"): key for each in node.iterfind("{*}graph/{*}node")}
        given = {title: value for title, value in data.items() if not is_blank(value)}
        usual = by_field({title: value for title, value in defaults.items() if not is_blank(value)})
        if inside or key in parents:  # a group's name, and its bonus, outrank the defaults
            usual = {
                k: v for k, v in usual.items() if k != "region" and (inside or k != "region_bonus")
            }
        nodes[key] = usual | by_field(dict(_drawn(node)) | given)
        parents |= inside
    edges = [(each.get("source"), each.get("target")) for each in root.iterfind(".//{*}edge")]
    if len(edges) > 2 * MAX_BORDERS:
        raise too_many("borders", MAX_BORDERS)
    nodes |= {end: {} for edge in edges for end in edge if end not in nodes}
    return _filled(Draft(name, y_grows_south="yworks.com" in text[:2000]), nodes, edges, parents)


def _drawn(node: ElementTree.Element) -> Iterator[tuple[str, Any]]:
    """The label and the centre of a node that was drawn in yEd."""
    labels = [each.text for each in node.iterfind("{*}data//{*}NodeLabel")]
    yield from [("label", label) for label in labels if not is_blank(label)][:1]
    if (box := node.find("{*}data//{*}Geometry")) is not None:
        for axis, side in (("x", "width"), ("y", "height")):
            try:
                yield axis, float(box.get(axis, "")) + float(box.get(side, 0)) / 2
            except ValueError:
                yield axis, box.get(axis)  # to be refused as any other bad position is


def _damaged(kind: str, error: Exception) -> MapError:
    return MapError(f"It is damaged, or is not {kind} ({str(error)[:120]}). Export it again.")
