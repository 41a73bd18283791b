import os
import random
import re
import struct
import subprocess
import sys
import time
from itertools import combinations
from xml.etree import ElementTree

import pytest

import wikicompile
from wikicompile import limits
from wikicompile.render.map import board_png, board_svg
from wikicompile.render.map.captions import place_captions
from wikicompile.render.map.collapse import collapsed
from wikicompile.render.map.diagram import diagram_of
from wikicompile.render.map.geometry import mean
from wikicompile.render.map.layout import lay_out
from wikicompile.render.map.routes import route_links
from wikicompile.render.map.symbols import looks_of
from wikicompile.spec.model import Node, Player, Portal, Region, RegionPart, Spec

AWKWARD = 'a|b ]] {{c}} "d" <script>\'&'


@pytest.fixture(scope="module")
def spec(example):
    def text(name):
        return (example / f"{name}.wiki").read_text(encoding="utf-8")

    proposals = [text("hell"), text("skill-upgrades")]
    return wikicompile.enact(proposals, ruleset=text("ruleset"), gamestate=text("gamestate")).spec


def board(edges, ids=(), **fields):
    successors = {id: set() for id in (*ids, *(end for edge in edges for end in edge))}
    for source, target in edges:
        successors[source].add(target)
    nodes = [Node(id, "Blank", sorted(successors[id])) for id in sorted(successors)]
    return Spec(board=nodes, **fields)


def loop(ids):
    return list(zip(ids, [*ids[1:], ids[0]], strict=True))


def grid(size):
    side = round(size**0.5)
    across = [(id, id + 1) for id in range(side * side) if (id + 1) % side]
    return board(across + [(id, id + side) for id in range(side * side - side)])


def tangle(size, degree=4, seed=0):
    pick = random.Random(seed).randrange
    return board([(id, pick(size)) for id in range(size) for _ in range(degree)])


def tower(size, name="Tower"):
    """A region of five floors, each a loop with stairs to the next."""
    each = size // 5
    floors = [range(floor * each, floor * each + each) for floor in range(5)]
    parts = [RegionPart(number, ids[0], ids[-1]) for number, ids in enumerate(floors)]
    region = Region(
        name=name, rule="", sentence="", first=0, last=size, part_name="floor", parts=parts
    )
    stairs = [(id, id + each) for id in range(4 * each)]
    spec = board([edge for ids in floors for edge in loop(ids)] + stairs, regions=[region])
    for node in spec.board:
        node.region, node.part = name, region.part_of(node.id)
    return spec


SHAPES = {
    "loop": lambda size: board(loop(range(size))),
    "line": lambda size: board([(id, id + 1) for id in range(size - 1)]),
    "tree": lambda size: board([((id - 1) // 2, id) for id in range(1, size)]),
    "star": lambda size: board([(0, id) for id in range(1, size)]),
    "petals": lambda size: board(
        [edge for id in range(1, size, 8) for edge in loop([0, *range(id, id + 8)])]
    ),
    "islands": lambda size: board([], ids=range(0, 3 * size, 3)),
    "grid": grid,
    "tangle": tangle,
    "tower": tower,
}


def drawn(svg, *classes):
    elements = ElementTree.fromstring(svg).findall("./*[@class]")
    return [each for each in elements if set(classes) <= set(each.get("class").split())]


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def spaces_of(place):
    runs = [[int(id) for id in run.split(":")] for run in place.get("data-spaces").split()]
    return [id for run in runs for id in range(run[0], run[-1] + 1)]


def circle_through(layout, ids):
    """The centre and the radius, having checked that all of the spaces lie on it."""
    points = [layout.boxes[id].centre for id in ids]
    a, b, c = (points[len(points) * third // 3] for third in range(3))
    ratio = (c - a) / (b - a)
    centre = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
    assert [abs(point - centre) for point in points] == pytest.approx([abs(a - centre)] * len(ids))
    return centre, abs(a - centre)


def assert_nothing_overlaps(spec):
    diagram = collapsed(diagram_of(spec))
    layout = lay_out(diagram)
    captions = place_captions(diagram, layout, route_links(diagram, layout))
    assert layout.boxes.keys() == diagram.places.keys()
    boxes = [*layout.boxes.values(), *(caption.box for caption in captions)]
    assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]


def test_loops_are_circles_with_their_shortcuts_inside(spec):
    layout = lay_out(diagram_of(spec))
    for rim, wheel in ((range(40), range(200, 221)), (range(-39, 1), range(-220, -199))):
        centre, radius = circle_through(layout, rim)
        assert all(abs(layout.boxes[id].centre - centre) < radius for id in wheel)


def test_a_loop_is_a_circle_however_it_is_numbered():
    ids = random.Random(1).sample(range(100), 20)
    layout = lay_out(diagram_of(board([*loop(ids), (ids[0], 200), (200, 201)])))
    assert circle_through(layout, ids)[1] > 100


def test_a_regions_parts_are_named_rings_in_order_around_where_they_lead(spec):
    layout = lay_out(diagram_of(spec))
    rings = [circle_through(layout, range(id, id + 10)) for id in range(666000, 667000, 100)]
    radii = [radius for _, radius in rings]
    assert radii == sorted(set(radii), reverse=True)
    assert mean([centre for centre, _ in rings]) == pytest.approx(layout.boxes[667000].centre)
    names = {"Hell", "Gates of Hell", "Deal with the Devil", *(f"circle {n}" for n in range(10))}
    assert names <= set(texts(board_svg(spec)))


def test_a_region_along_a_loop_leaves_the_loop_whole():
    spec = board(loop(range(20)))
    for node in spec.board[5:9]:
        node.region = "Swamp"
    assert circle_through(lay_out(diagram_of(spec)), range(20))[1] > 100
    assert "Swamp" in texts(board_svg(spec))


def test_players_stand_on_their_spaces(spec):
    diagram = diagram_of(spec)
    layout = lay_out(diagram)
    anchors = {caption.text: caption.anchor for caption in place_captions(diagram, layout, [])}
    for player in spec.players:
        assert anchors[player.name] == layout.boxes[player.location].centre


def test_portals_are_drawn_and_types_are_in_the_legend(spec):
    svg = board_svg(spec)
    assert "667000 0" in [link.get("data-ends") for link in drawn(svg, "portal")]
    assert {"Blank (183)", "Hazard (11)", "Geyser", "Portal"} <= set(texts(svg))


def test_many_types_all_look_different():
    looks = looks_of(diagram_of(Spec(board=[Node(id, f"T{id}", []) for id in range(80)])))
    assert len(set(looks.values())) == 80


def test_nothing_overlaps_in_the_example(spec):
    assert_nothing_overlaps(spec)


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_overlaps_on_a_board_of_any_shape(shape):
    spec = SHAPES[shape](80)
    spec.players = [Player(f"Player {node.id}", node.id) for node in spec.board[::9]]
    assert_nothing_overlaps(spec)


@pytest.mark.parametrize("seed", range(25))
def test_nothing_overlaps_among_loops_joined_at_random(seed):
    pick = random.Random(seed).randrange
    starts = [pick(-30, 60) for _ in range(4)]
    edges = [edge for start in starts for edge in loop(range(start, start + pick(1, 25)))]
    assert_nothing_overlaps(board(edges + [(pick(-30, 80), pick(-30, 80)) for _ in range(8)]))


def test_changes_are_highlighted():
    before, after = board(loop([1, 2, 3, 4])), board(loop([1, 2, 3, 5]))
    after.board[0].type = "Shop"
    svg = board_svg(after, before)
    for change, id in {"added": 5, "removed": 4, "changed": 1}.items():
        assert [spaces_of(place) for place in drawn(svg, "place", change)] == [[id]]
    assert {link.get("data-ends") for link in drawn(svg, "link", "added")} == {"3 5", "5 1"}
    assert {link.get("data-ends") for link in drawn(svg, "link", "removed")} == {"3 4", "4 1"}
    assert board_svg(after, after) == board_svg(after)


def test_a_space_that_is_needed_but_missing_is_shown_as_such():
    spec = Spec(board=[Node(1, "Pit", [1, 2], portal=Portal(3, "land"))], players=[Player("A", 4)])
    assert [spaces_of(place) for place in drawn(board_svg(spec), "missing")] == [[2], [3], [4]]


def test_an_empty_board_says_so():
    assert texts(board_svg(Spec())) == ["The board has no spaces."]


def test_names_stay_text():
    spec = tower(20, AWKWARD)
    spec.board[0].type, spec.players = AWKWARD, [Player(AWKWARD + "\x07", 1)]
    svg = board_svg(spec)
    assert {AWKWARD, f"{AWKWARD} (1)", f"{AWKWARD}\ufffd"} <= set(texts(svg))
    assert "<script" not in svg


def test_collapsing_starts_above_the_limit():
    assert len(collapsed(diagram_of(SHAPES["loop"](limits.MAP_SPACES))).places) == limits.MAP_SPACES
    assert len(collapsed(diagram_of(SHAPES["loop"](limits.MAP_SPACES + 1))).places) < 50


def test_collapsing_keeps_parts_typed_spaces_and_players():
    spec = tower(500)
    spec.board += board(loop(range(1000, 2000))).board
    spec.board[700].type, spec.players = "Shop", [Player("Ann", 1500), Player("Bo", 42)]
    shown = set(texts(board_svg(spec)))
    assert {"Tower, floor 4", "100 spaces", "1200", "1500", "Ann", "Bo (42)"} <= shown


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_board_is_quick_and_loses_no_space(shape):
    spec = SHAPES[shape](22_000)
    start = time.process_time()
    places = drawn(board_svg(spec), "place")
    assert time.process_time() - start < 2
    assert len(places) <= limits.MAP_SPACES
    assert sorted(id for place in places for id in spaces_of(place)) == [n.id for n in spec.board]


def test_the_same_board_gives_the_same_bytes_in_any_process(spec):
    program = (
        "import sys, msgspec; from wikicompile.spec.model import Spec;"
        "from wikicompile.render.map import board_svg;"
        "spec = msgspec.json.decode(sys.stdin.buffer.read(), type=Spec);"
        "sys.stdout.buffer.write(board_svg(spec).encode())"
    )
    for seed in "12":
        child = subprocess.run(
            [sys.executable, "-c", program],
            input=spec.to_json().encode(),
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        assert (child.stdout, child.stderr) == (board_svg(spec).encode(), b"")


def test_the_png_has_text_and_is_the_same_each_time():
    svg = board_svg(board(loop(range(5))))
    png = board_png(svg)
    assert png.startswith(b"\x89PNG")
    assert png == board_png(svg)
    assert png != board_png(re.sub("<text.*?</text>", "", svg))


def test_the_png_of_a_vast_map_is_small_enough_for_mediawiki():
    png = board_png('<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="7000"/>')
    width, height = struct.unpack(">II", png[16:24])
    assert width * height < 12_500_000
