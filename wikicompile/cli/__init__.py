"""The command line: arguments and printing. Each command imports what it needs, and no more."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
lazy from wikicompile.cli.arguments import parse_arguments
lazy from wikicompile.cli.commands import COMMANDS
lazy from wikicompile.cli.diagnostic_view import diagnostic_lines
lazy from wikicompile.cli.output import Output
lazy from wikicompile.cli.terminal import Unwritable, writing


def start() -> NoReturn:
    # A run is short and makes few cycles, so looking for them, now and at exit, is wasted time.
    gc.set_threshold(1_000_000)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    """Returns the exit status."""

    output = Output(as_json="--json" in argv)
    try:
        status = _run(argv, output)
        with writing(sys.stdout):
            output.finish(status)
    except KeyboardInterrupt:
        return 130
    except Unwritable as trouble:
        if trouble.is_closed_pipe:  # the reader, such as head, has seen enough
            return 141
        hint = "Whatever was saved before this stays saved, and the log has it."
        with suppress(Unwritable):
            lines = diagnostic_lines(Diagnostic("file", str(trouble), hint))
            output.terminal.write(lines, sys.stderr)
        return Misuse.status
    return status


def _run(argv: Sequence[str], output: Output) -> int:
    try:
        arguments = parse_arguments(argv)
        with output.terminal.progress(arguments.command):
            return COMMANDS[arguments.command](arguments, output)
    except Failure as failure:
        return output.fail(failure)
    except SystemExit:  # after --help or --version, which argparse leaves in the buffer
        output.terminal.write([])
        raise
    except Unwritable:
        raise
    except Exception as error:
        if os.environ.get("WIKICOMPILE_DEBUG"):
            raise
        message = f"wikicompile has a bug: {type(error).__name__}: {error}"
        hint = "Please report it. WIKICOMPILE_DEBUG=1 shows where it is."
        return output.fail(Failure(Diagnostic("internal", message, hint)))
