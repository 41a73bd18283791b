"""`make wiki`: a throwaway MediaWiki with the example game, on which to try the whole flow."""

import contextlib
import signal
import sys
import tempfile

from tests.support.mediawiki import (
    BOT,
    BOT_PASSWORD,
    HOW_TO_INSTALL,
    PASSWORD,
    MediaWiki,
    is_installed,
)
from wikicompile.bundled import bundled

WELCOME = """
The example game is at {url}/index.php?title=Cycle_15/Ruleset
Log in there as Keeper or Player, with the password {password}

In another terminal, from this folder:

    . .venv/bin/activate
    export WIKICOMPILE_USERNAME={bot} WIKICOMPILE_PASSWORD={bot_password}
    mkdir -p {folder}/game && cd {folder}/game
    wikicompile init {url} --prefix "Cycle 15"
    wikicompile apply Hell

Ctrl-C stops the wiki, and deletes it and that folder."""

if not is_installed():
    sys.exit(HOW_TO_INSTALL)
signal.signal(signal.SIGTERM, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.default_int_handler)
with tempfile.TemporaryDirectory() as folder, MediaWiki(folder) as wiki:
    wiki.load(bundled("fixtures") / "cycle15", "Cycle 15")
    logins = {"password": PASSWORD, "bot": BOT, "bot_password": BOT_PASSWORD}
    print(WELCOME.format(url=wiki.url, folder=folder, **logins), flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        signal.pause()
