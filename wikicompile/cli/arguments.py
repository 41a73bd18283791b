"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.language.wording import quoted
from wikicompile.version import __version__
lazy from wikicompile.game.board_table import read_id

_STATUSES = (
    "Exit status: 0 done; 1 blocked, or check found an error; 2 bad usage or configuration;"
    " 3 the wiki failed or changed meanwhile, so try again."
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Misuse(Diagnostic("usage", message, f"See {self.prog} --help."))


def parse_arguments(argv: Sequence[str]) -> Namespace:
    description = "Applies Nomic proposals, written in English, to a wiki's ruleset and board."
    parser = _Parser("wikicompile", description=description, epilog=_STATUSES, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"wikicompile {__version__}")
    _add_common(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *, saves: bool = False) -> ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        _add_common(added)
        if saves:
            added.add_argument("-y", "--yes", action="store_true", help="save without asking")
        return added

    plan = command("plan", "show what proposals would do")
    _add_proposals(plan, "+")
    plan.add_argument("--report", type=Path, metavar="FILE", help="write it as an HTML page too")

    apply = command("apply", "plan, ask, and save", saves=True)
    _add_proposals(apply, "+")
    only = apply.add_mutually_exclusive_group()
    only.add_argument("--record-only", action="store_true", help="log it as applied by hand")
    only.add_argument(
        "--rulings-only", action="store_true", help="save the rulings, and leave the rest to sync"
    )

    build = command("build", "write the pages, spec, map and report, offline")
    _add_proposals(build, "*")
    build.add_argument("--out", type=Path, required=True, metavar="DIR")

    _add_proposals(command("check", "find flaws in the game, as it is or would be"), "*")

    phase = command("phase", "run the start-of-phase board rules", saves=True)
    phase.add_argument("label", metavar="LABEL", help="the phase's name, such as XIV")

    escape = command("escape", "record a region's once-a-phase way out", saves=True)
    escape.add_argument("spaces", nargs="*", type=_space, metavar="SPACE", help="as rolled")
    escape.add_argument("--roll", action="store_true", help="draw the spaces")
    escape.add_argument("--seed", help="repeat the draw that has this seed")
    escape.add_argument("--region", help="where several have a way out")

    route = command("route", "find the shortest way between two spaces")
    route.add_argument("origin", type=_space, metavar="FROM")
    route.add_argument("goal", type=_space, metavar="TO")

    init = command("init", "find a wiki's API and pages, and write wikicompile.toml")
    init.add_argument("url", metavar="URL", help="the address of any page, or of the API")
    init.add_argument("--prefix", required=True, metavar="TITLE", help='such as "Cycle 15"')
    init.add_argument("--keeper", action="append", default=[], metavar="ACCOUNT", help="repeatable")

    fetch = command("fetch", "copy the wiki's pages into the folder")
    fetch.add_argument("--force", action="store_true", help="overwrite files edited here")

    command("sync", "apply the queue of enacted proposals, unattended")

    undo = command("undo", "take an enactment back", saves=True)
    undo.add_argument("name", metavar="PROPOSAL", help="its name, a phase's label, or “escape”")
    undo.add_argument("--record-only", action="store_true", help="log it as reverted by hand")

    demo = command("demo", "build the example game, and show the result")
    demo.add_argument("--out", type=Path, metavar="DIR", help="default: a new temporary folder")

    arguments = parser.parse_args(argv, Namespace(folder=Path()))
    if arguments.command == "escape":
        if bool(arguments.spaces) == arguments.roll:
            escape.error("give either the spaces that were rolled, or --roll")
        if arguments.seed and not arguments.roll:
            escape.error("--seed goes with --roll")
    return arguments


def _add_common(parser: ArgumentParser) -> None:
    """With no default, so that they may stand before the command or after it."""
    parser.add_argument("-C", dest="folder", type=Path, default=SUPPRESS, help="the game's folder")
    parser.add_argument("--json", action="store_true", default=SUPPRESS, help="print one object")


def _add_proposals(parser: ArgumentParser, count: str) -> None:
    meaning = "a file, - for standard input, or a section of the proposals page"
    parser.add_argument("proposals", nargs=count, metavar="PROPOSAL", help=meaning)
    parser.add_argument("--name", help="for a proposal that has no heading")
    parser.add_argument("--discord", action="store_true", help="it is Discord's Markdown")
    parser.add_argument("--again", action="store_true", help="the same text is meant twice")
    parser.add_argument("--as-of", metavar="WHEN", help="take the section at a time or revision")


def _space(text: str) -> int:
    if (id := read_id(text.strip())) is None:
        raise ArgumentTypeError(f"{quoted(text)} is not a space's id")
    return id
