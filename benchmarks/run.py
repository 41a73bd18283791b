"""`make bench`: prints the tables of docs/performance.md."""

import compileall
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.games import generate
from tests.support import mediawiki
from wikicompile.bundled import bundled

HERE = Path(__file__).parent
EXAMPLE = bundled("fixtures") / "cycle15"
WIKICOMPILE = str(Path(sys.executable).with_name("wikicompile"))
SCALES = 1, 10, 100
BOTH = "Hell", "Skill Upgrades"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        digits = 1 if self.seconds < 0.1 else 0
        return f"{self.seconds * 1000:,.{digits}f} ms, {self.megabytes:.0f} MB"


def process(*command, **environment):
    launcher = [sys.executable, "-S", HERE / "measure.py", *map(str, command)]
    printed = subprocess.check_output(launcher, env=os.environ | environment, text=True)
    return Cost(*map(float, printed.split()))


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def in_turn(ours, peer, runs=15):
    """Alternately, so that both meet the same machine. The first pair warms the caches."""
    pairs = [(ours(), peer()) for _ in range(runs + 1)][1:]
    return [median(costs) for costs in zip(*pairs, strict=True)]


def call(*arguments):
    with tempfile.NamedTemporaryFile("r") as printed:
        command = sys.executable, "-m", "benchmarks.calls", *arguments
        return process(*command, PRINT_TO=printed.name)._replace(seconds=float(printed.read()))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(task, ours, peer_name, peer, target):
    """`target` is how many times as fast as the peer we mean to be."""
    ratio = peer.seconds / ours.seconds
    verdict = "–" if target is None else f"{target:.2g}×, {'met' if ratio >= target else 'MISSED'}"
    row(task, ours, peer_name, peer, f"{ratio:.2f}×", verdict)


def against_peers(games, scratch):
    row("ours", "takes", "peer", "takes", "peer ÷ ours", "target")
    row(*["---"] * 6)
    for scale, game in games.items():
        ours, task = call("enact", game), f"`enact`, {scale}×"
        targets = {"mwparserfromhell": min(scale, 2), "wikitextparser": {100: 2}.get(scale)}
        for peer, target in targets.items():
            compare(task, ours, peer, call(peer, game), target)
    imports = "import mwparserfromhell, mwclient, networkx, jinja2"
    ours, peer = in_turn(
        lambda: process(WIKICOMPILE, "-C", EXAMPLE, "plan", *BOTH),
        lambda: process(sys.executable, "-c", imports),
    )
    compare("`plan`, process", ours, "the four imports", peer, 1 / 1.5)
    if mediawiki.is_installed():
        ours, peer = idle_sync(scratch)
        compare("idle `sync`, process", ours, "Pywikibot", peer, 2)
    else:
        print(mediawiki.HOW_TO_INSTALL, file=sys.stderr)
    many, few = (call("enact", games[1], count) for count in (1000, 100))
    compare("`enact`, 1,000 proposals", many, "100 of them", few, 1 / 12)


def idle_sync(scratch):
    os.environ.update(
        WIKICOMPILE_USERNAME=mediawiki.BOT, WIKICOMPILE_PASSWORD=mediawiki.BOT_PASSWORD
    )
    with mediawiki.MediaWiki(scratch / "wiki") as wiki:
        titles = wiki.load(EXAMPLE, "Cycle 15").values()
        ours = WIKICOMPILE, "-C", scratch / "job"
        process(*ours, "init", wiki.api, "--prefix", "Cycle 15")
        process(*ours, "apply", *BOTH, "--yes")  # so that there is a log to read
        (scratch / "user-config.py").touch(0o600)
        peer = sys.executable, HERE / "pywikibot_read.py", wiki.api, *titles
        return in_turn(
            lambda: process(*ours, "sync"), lambda: process(*peer, PYWIKIBOT_DIR=str(scratch))
        )


def every_command(games, scratch):
    commands = {
        "`plan`": ["plan", *BOTH],
        "`check`": ["check"],
        "`route`": ["route", 0, -209],
        "`build`": ["build", *BOTH, "--out", scratch / "out"],
        "`apply`": ["apply", "Hell", "--yes"],
        "`phase`": ["phase", "I", "--yes"],
        "`undo` of the phase": ["undo", "I", "--yes"],
        "`undo`": ["undo", "Hell", "--yes"],
    }
    costs = {(name, scale): [] for name in commands for scale in games}
    for scale, game in games.items():
        for _ in range(5):
            for name, arguments in commands.items():
                costs[name, scale].append(process(WIKICOMPILE, "-C", game, *arguments))
    row("command", *(f"{scale}×" for scale in games))
    row(*["---"] * (len(games) + 1))
    for name in commands:
        row(name, *(median(costs[name, scale]) for scale in games))


def main():
    compileall.compile_dir(HERE.parent / "wikicompile", quiet=1)  # as pip has done for the peers
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        games = {scale: shutil.copytree(EXAMPLE, scratch / str(scale)) for scale in SCALES}
        for scale, game in games.items():
            for name, text in zip(("ruleset", "gamestate"), generate(scale), strict=True):
                (game / f"{name}.wiki").write_text(text, encoding="utf-8")
        against_peers(games, scratch)
        print()
        every_command(games, scratch)


if __name__ == "__main__":
    main()
