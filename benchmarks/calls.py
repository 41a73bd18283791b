"""Times one kind of call within a process: python -m benchmarks.calls NAME FOLDER [COUNT]."""

import statistics
import sys
import time
from pathlib import Path


def enact(ruleset, gamestate, *proposals):
    import wikicompile

    result = wikicompile.enact(proposals, ruleset=ruleset, gamestate=gamestate)
    assert result.ok, result.diagnostics


def mwparserfromhell(*texts):
    import mwparserfromhell

    for text in texts:
        mwparserfromhell.parse(text)


def wikitextparser(*texts):
    import wikitextparser

    for text in texts:
        page = wikitextparser.parse(text)
        [(section.title, section.contents) for section in page.sections]
        [table.data() for table in page.tables]


def small_proposals(count):
    """In turn they create a rule, amend it, and add to the board."""
    for number in range(count):
        rule, id = f"Custom {number // 3}", 9_000_000 + 10 * number
        bodies = (
            f'Create a subrule of Players called "{rule}" with the text "Players bow {id} times."',
            f'In rule "{rule}", replace "bow" with "curtsy".',
            f"Create spaces {id} through {id + 4}. Make a loop from {id} to {id + 4}.",
        )
        yield f"== Proposal {number} ==\n{bodies[number % 3]}"


def main(name, folder, count=None):
    names = ("ruleset", "gamestate", "hell", "skill-upgrades")
    texts = [Path(folder, f"{each}.wiki").read_text(encoding="utf-8") for each in names]
    if count:
        texts[2:] = small_proposals(int(count))
    call, seconds = globals()[name], []
    while len(seconds) < 4 or (sum(seconds) < 3 and len(seconds) < 100):
        started = time.perf_counter()
        call(*texts)
        seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds[1:]))  # the first call has the imports


if __name__ == "__main__":
    main(*sys.argv[1:])
