import networkx
import pygraphviz
import pytest

from wikicompile.render.graphs import dot, graphml
from wikicompile.spec.model import Node, Portal, Spec

AWKWARD = 'a|b ]] {{x}} "q" <script>&amp;'
SPEC = Spec(
    board=[
        Node(-1, AWKWARD, [0, 9], portal=Portal(0, "land")),
        Node(0, "Trap", [-1], pseudo_type="Pit", notes="é", region="Cave", part=0),
    ]
)
EDGES = [
    (-1, 0, "portal"),
    (-1, 0, "successor"),
    (-1, 9, "successor"),
    (0, -1, "successor"),
]


def test_graphml_reads_back_as_the_board():
    graph = networkx.parse_graphml(graphml(SPEC), node_type=int)
    assert dict(graph.nodes(data=True)) == {
        -1: {"type": AWKWARD},
        0: {"type": "Trap", "pseudo_type": "Pit", "notes": "é", "region": "Cave", "part": 0},
        9: {"missing": True},
    }
    assert sorted(graph.edges(data="kind")) == EDGES


def test_dot_reads_back_as_the_board():
    graph = pygraphviz.AGraph(string=dot(SPEC))
    assert graph.nodes() == ["-1", "0", "9"]
    assert graph.get_node("-1").attr["type"] == AWKWARD
    edges = graph.edges()
    assert sorted((int(edge[0]), int(edge[1]), edge.attr["kind"]) for edge in edges) == EDGES
    assert [edge.attr["on"] for edge in edges if edge.attr["style"] == "dashed"] == ["land"]


@pytest.mark.parametrize("name", ["ends in \\", '\\"]; "7" -> "8', "bell\x07"])
def test_no_name_breaks_either_format(name):
    spec = Spec(board=[Node(1, name, [2]), Node(2, "Blank", [])])
    assert pygraphviz.AGraph(string=dot(spec)).nodes() == ["1", "2"]
    assert list(networkx.parse_graphml(graphml(spec))) == ["1", "2"]


def test_an_empty_board_is_an_empty_graph():
    assert len(networkx.parse_graphml(graphml(Spec()))) == 0
    assert len(pygraphviz.AGraph(string=dot(Spec()))) == 0
