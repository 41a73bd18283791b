"""The command line: arguments and printing. Each command imports what it needs, and no more."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from wikicompile.diagnostics import Diagnostic, Failure
lazy from wikicompile.cli.arguments import parse_arguments
lazy from wikicompile.cli.commands import COMMANDS
lazy from wikicompile.cli.output import Output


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
        try:
            arguments = parse_arguments(argv)
            with output.terminal.progress(arguments.command):
                status = COMMANDS[arguments.command](arguments, output)
        except Failure as failure:
            status = output.fail(failure)
        except BrokenPipeError:
            raise
        except Exception as error:
            if os.environ.get("WIKICOMPILE_DEBUG"):
                raise
            message = f"wikicompile has a bug: {type(error).__name__}: {error}"
            hint = "Please report it. WIKICOMPILE_DEBUG=1 shows where it is."
            status = output.fail(Failure(Diagnostic("internal", message, hint)))
        output.finish(status)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
