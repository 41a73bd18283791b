"""Exactly once, in every order of two jobs' requests and a person's edits, killed at any point."""

import random
import shutil

import pytest

from tests.support import unavailable
from tests.support.interleavings import alone, worlds
from tests.support.model import World
from wikicompile.store import Changed, Page
from wikicompile.store.wiki import Wiki
from wikicompile.workflow.log import Log, read_records
from wikicompile.workflow.sync import sync
from wikicompile.workflow.undo import undo

RULESET = "== Moving ==\nPlayers roll.\n\n== Time ==\nDays pass.\n\n== Winning ==\nTen points win."
GAMESTATE = "Wheel: 8\n\nWeather: Fine"
# Made twice, this would show on both pages.
TURN = '== Turn ==\nIncrease the Wheel by 1. In rule Winning, replace "Ten" with "Twelve".'
SPIN, BACK = "== Turn ==\nIncrease the Wheel by 1.", "== Back ==\nDecrease the Wheel by 1."
TURNED = RULESET.replace("Ten", "Twelve"), GAMESTATE.replace("8", "9")


@pytest.fixture
def folder(tmp_path):
    if not shutil.which("diff3"):
        unavailable("diff3 is not installed. On Debian or Ubuntu: apt-get install diffutils")
    wiki = 'api = "https://wiki.invalid/api.php"\nkeepers = ["Keeper"]'
    (tmp_path / "wikicompile.toml").write_text(f'[wiki]\n{wiki}\n[pages]\nruleset = "ruleset"\n')
    return tmp_path


def queued(*entries):
    queue = "\n\n".join(["= Enacted Proposals =", *entries, "= Implemented Proposals ="])
    world = World()
    for role, text in {"ruleset": RULESET, "gamestate": GAMESTATE, "proposals": queue}.items():
        world, _ = world.saved(role, 0, text)
    return world


def syncing(session):
    assert sync(session, lambda plan: None)


class Agreeing:
    is_present = False

    def review(self, plan):
        pass

    def confirm(self, question):
        pass


def undoing(session):
    undo(session, Agreeing(), "Turn")


def log_of(world):
    return Log(world.text("log"), read_records(world.text("log"), "log"))


def ends(folder, start, jobs, deeds=(), settle=syncing):
    """What one more run makes of each world that can be reached."""
    reached, states = worlds(folder, start, jobs, deeds)
    print(f"{states} states, {len(reached)} worlds")
    for world, done in reached:
        end, failure = alone(folder, settle, world)
        assert failure is None, (failure, [(p.title, p.summary) for h in end.histories for p in h])
        assert log_of(end).unfinished is None
        yield end, done


def game(world):
    return world.text("ruleset"), world.text("gamestate")


def shelf_of_turn(world):
    above, _ = world.text("proposals").split("== Turn ==")
    return above.rpartition(" Proposals =")[0].rpartition("= ")[2]


UNRELATED = {
    "ruleset": ("ruleset", "Players roll", "Players roll twice"),
    "ruleset, on the same line": ("ruleset", "points win", "points win at once"),
    "gamestate": ("gamestate", "Fine", "Wet"),
    "proposals": ("proposals", "= Enacted", "Welcome.\n\n= Enacted"),
}


@pytest.mark.parametrize(
    "place",
    [
        "proposals",
        "ruleset, on the same line",
        pytest.param("ruleset", marks=pytest.mark.exhaustive),
        pytest.param("gamestate", marks=pytest.mark.exhaustive),
    ],
)
def test_a_players_edit_stays_and_the_proposal_is_made_once(folder, place):
    role, old, new = edit = UNRELATED[place]
    for end, done in ends(folder, queued(TURN), [syncing] * 2, [lambda w: w.edited(*edit)]):
        assert game(end) == tuple(text.replace(old, new, done) for text in TURNED)
        assert (new in end.text(role)) == bool(done)
        assert [record.name for record in log_of(end).standing] == ["Turn"]
        assert shelf_of_turn(end) == "Implemented"


def test_a_later_proposal_puts_the_value_back(folder):
    for end, _ in ends(folder, queued(SPIN, BACK), [syncing] * 2):
        assert game(end) == (RULESET, GAMESTATE)
        assert [record.name for record in log_of(end).standing] == ["Turn", "Back"]


def test_a_player_puts_the_value_back_and_buries_the_late_save(folder):
    def put_back(world):
        return world.edited("gamestate", "9", "8") if log_of(world).standing else None

    deeds = [put_back, lambda world: world.edited(*UNRELATED["gamestate"])]
    for end, done in ends(folder, queued(TURN), [syncing] * 2, deeds):
        wheel, weather = 8 if done else 9, "Wet" if done == 2 else "Fine"
        assert game(end) == (TURNED[0], f"Wheel: {wheel}\n\nWeather: {weather}")
        assert [record.name for record in log_of(end).standing] == ["Turn"]


def test_a_keeper_reverts_the_first_half(folder):
    def revert(world):
        return world.edited("ruleset", "Twelve", "Ten", "Keeper")

    for end, done in ends(folder, queued(TURN), [syncing] * 2, [revert]):
        record = log_of(end).records[-1]
        if record.state == "withdrawn":
            assert (game(end), shelf_of_turn(end)) == ((RULESET, GAMESTATE), "Reverted")
        else:  # no run that found it done had seen the revert, which is then a later edit
            assert game(end) == (RULESET if done else TURNED[0], TURNED[1])
            assert record.seen_on("ruleset") == 2


def test_a_vandal_puts_old_records_back(folder):
    def revert(world):
        history = world.history("log")
        return history[1:] and world.saved("log", len(history), history[0].text, "", "Vandal")[0]

    for world, _ in worlds(folder, queued(TURN), [syncing] * 2, [lambda w: revert(w) or None])[0]:
        end, failure = alone(folder, syncing, world)
        assert (failure, game(end), shelf_of_turn(end)) == (None, TURNED, "Implemented")


@pytest.mark.parametrize("other", [syncing, undoing])
def test_undo_is_made_once(folder, other):
    def again(session):
        syncing(session)
        if session.log.standing:
            undoing(session)

    start, _ = alone(folder, syncing, queued(TURN), "e")
    deeds = [lambda world: world.edited(*UNRELATED["gamestate"])]
    for end, done in ends(folder, start, [undoing, other], deeds, again):
        assert game(end) == (RULESET, GAMESTATE.replace("Fine", "Wet", done))
        assert (log_of(end).standing, shelf_of_turn(end)) == ([], "Reverted")


def test_a_keeper_calls_off_what_a_job_is_making(folder):
    for end, _ in ends(folder, queued(TURN), [syncing, undoing]):
        is_standing = bool(log_of(end).standing)
        assert game(end) == (TURNED if is_standing else (RULESET, GAMESTATE))
        assert shelf_of_turn(end) == ("Implemented" if is_standing else "Reverted")


def test_the_model_saves_as_mediawiki_does(folder, live):
    """Seeded saves of a few lines, each based on any earlier revision."""
    dice, outcomes = random.Random(7), set()
    store = Wiki(live.wiki.api, {"ruleset": f"{live.prefix}/Merges"}, frozenset())
    world, real = World(), [Page(f"{live.prefix}/Merges")]
    for _ in range(60):
        base = max(0, len(real) - 1 - dice.choice([0, 1, 1, 2, 3]))
        lines = (real[base].text or "a\nb\nc\nd\ne\nf").split("\n")
        at = dice.randrange(len(lines))
        lines[at : at + dice.choice([0, 1, 1])] = [dice.choice("abcxy")]
        world, modelled = world.saved("ruleset", base, "\n".join(lines))
        try:
            store.save(real[base], "\n".join(lines), "")
        except Changed:
            assert modelled is None
        else:
            real.append(store.read()["ruleset"])
            assert modelled.text == real[-1].text
        outcomes.add(modelled and modelled.parent == base)
    assert outcomes == {None, False, True}  # conflicts, merges and plain saves
