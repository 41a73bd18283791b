"""What the report's script knows of the board, as JSON in which empty fields are left out."""

from typing import Any

from wikicompile.checks.finding import Finding
from wikicompile.render.descriptions import OCCASIONS, describe
from wikicompile.render.map.diagram import diagram_of
from wikicompile.spec.model import Category, Node, SpaceType, Spec


def explorer_data(before: Spec, after: Spec, findings: list[Finding]) -> dict[str, Any]:
    diagram = diagram_of(after, before)
    old, new = ({node.id: node for node in spec.board} for spec in (before, after))
    spaces = [
        _filled(
            id=id,
            type=place.type,
            zone=place.zone and place.zone.label,
            region=place.zone and place.zone.region,
            change=place.change,
            was=_type_name(old[id]) if place.change == "changed" else None,
            **(_details(new[id]) if id in new else {}),
        )
        for id, place in diagram.places.items()
    ]
    types: list[SpaceType | Category] = [*after.space_types, *after.categories]
    return {
        "spaces": spaces,
        "effects": [(type.name, describe(type)) for type in types],
        "landmarks": [landmark._asdict() for landmark in diagram.landmarks],
        "findings": [sorted(finding.spaces) for finding in findings],
    }


def _details(node: Node) -> dict[str, object]:
    return {
        "next": node.successors,
        "pseudoType": node.pseudo_type,
        "notes": node.notes,
        "portal": node.portal and {"to": node.portal.to, "when": OCCASIONS[node.portal.on]},
    }


def _type_name(node: Node) -> str:
    return f"{node.type} ({node.pseudo_type})" if node.pseudo_type else node.type


def _filled(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value or value == 0}
