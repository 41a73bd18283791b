"""The board for other programs, as GraphML and as DOT. Both hold the same graph."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wikicompile.render.xml import legal
from wikicompile.spec.model import Spec

Attributes = Mapping[str, str | int | bool]

_GRAPHML_KEYS = {
    "type": ("node", "string"),
    "pseudo_type": ("node", "string"),
    "notes": ("node", "string"),
    "region": ("node", "string"),
    "part": ("node", "long"),
    "missing": ("node", "boolean"),
    "kind": ("edge", "string"),
    "on": ("edge", "string"),
}


def graphml(spec: Spec) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for name, (owner, type) in _GRAPHML_KEYS.items():
        SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": type})
    graph = SubElement(root, "graph", id="board", edgedefault="directed")
    for id, attributes in _nodes(spec):
        _add_data(SubElement(graph, "node", id=str(id)), attributes)
    for source, target, attributes in _edges(spec):
        _add_data(SubElement(graph, "edge", source=str(source), target=str(target)), attributes)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def dot(spec: Spec) -> str:
    lines = [f'"{id}" [{_dot_list(attributes)}]' for id, attributes in _nodes(spec)]
    for source, target, attributes in _edges(spec):
        style = {"style": "dashed"} if attributes["kind"] == "portal" else {}
        lines.append(f'"{source}" -> "{target}" [{_dot_list({**attributes, **style})}]')
    return "".join(["digraph board {\n", *(f"  {line};\n" for line in lines), "}\n"])


def _nodes(spec: Spec) -> Iterator[tuple[int, Attributes]]:
    """The spaces, and then those that an edge leads to but that do not exist."""
    for node in spec.board:
        fields = {
            "type": node.type,
            "pseudo_type": node.pseudo_type,
            "notes": node.notes,
            "region": node.region,
            "part": node.part,
        }
        yield node.id, {name: value for name, value in fields.items() if value not in (None, "")}
    targets = {target for _, target, _ in _edges(spec)}
    for id in sorted(targets.difference(node.id for node in spec.board)):
        yield id, {"missing": True}


def _edges(spec: Spec) -> Iterator[tuple[int, int, Attributes]]:
    for node in spec.board:
        for successor in node.successors:
            yield node.id, successor, {"kind": "successor"}
        if node.portal:
            yield node.id, node.portal.to, {"kind": "portal", "on": node.portal.on}


def _text(value: str | int | bool) -> str:
    return legal(value) if isinstance(value, str) else str(value).lower()


def _add_data(element: Element, attributes: Attributes) -> None:
    for name, value in attributes.items():
        SubElement(element, "data", key=name).text = _text(value)


def _dot_list(attributes: Attributes) -> str:
    def quoted(text: str) -> str:
        # Doubled, so that a backslash neither escapes the quote nor is read as \N in a label.
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    return ", ".join(f"{name}={quoted(_text(value))}" for name, value in attributes.items())
