"""Debian's MediaWiki, or the one in $WIKICOMPILE_MEDIAWIKI, on SQLite and a free loopback port."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import requests

HOME = Path(os.environ.get("WIKICOMPILE_MEDIAWIKI") or "/usr/share/mediawiki").absolute()
HOW_TO_INSTALL = (
    f"MediaWiki is not in {HOME}. On Debian or Ubuntu: apt-get install --no-install-recommends "
    "mediawiki php-cli php-sqlite3 php-xml php-mbstring php-intl"
)
PASSWORD = "only-for-a-throwaway-wiki"
BOT_PASSWORD = "0123456789abcdefghijklmnopqrstuv"  # MediaWiki insists on 32 of these characters
BOT = "Keeper@sync"

_SETTINGS = """
$wgEnableUploads = true;
$wgUseImageMagick = false;
$wgUploadPath = "/img_auth.php";
$wgUploadDirectory = "{folder}/images";
$wgCacheDirectory = "{folder}/cache";
$defaultRateLimits = $wgRateLimits;
$wgRateLimits = [];
$wgPasswordAttemptThrottle = false;
$wgJobRunRate = 0;
$wgPasswordDefault = "B";
wfLoadExtensions(["AbuseFilter", "ConfirmEdit"]);
$wgCaptchaTriggers = [];
eval(file_get_contents("{folder}/extra"));  // not included, since PHP would cache that
"""


def is_installed():
    return HOME.is_dir() and shutil.which("php") is not None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class MediaWiki:
    """Its accounts are Admin, Keeper (with a bot password) and Player."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.host = f"127.0.0.1:{free_port()}"
        self.url = f"http://{self.host}"
        self.api = f"{self.url}/api.php"
        self._sessions = {}
        self._environment = os.environ | {
            "MW_CONFIG_FILE": str(self.folder / "LocalSettings.php"),
            "PHP_CLI_SERVER_WORKERS": "3",
        }

    def __enter__(self):
        self._install()
        self._server = subprocess.Popen(
            ["php", "-S", self.host, "-t", HOME],
            env=self._environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        for _ in range(200):
            try:
                self.call(action="query")
            except requests.ConnectionError:
                time.sleep(0.05)
            else:
                return self
        raise TimeoutError("MediaWiki did not start")

    def __exit__(self, *_):
        os.killpg(self._server.pid, signal.SIGTERM)
        self._server.wait()

    def _install(self):
        for name in ("images", "cache"):
            (self.folder / name).mkdir(parents=True)
        (self.folder / "extra").touch()
        self.maintain(
            *("install", "--dbtype=sqlite", f"--dbpath={self.folder}/data"),
            *(f"--confpath={self.folder}", f"--server={self.url}", "--scriptpath="),
            *("--extensions=AbuseFilter", f"--pass={PASSWORD}", "Test", "Admin"),
        )
        settings = self.folder / "LocalSettings.php"
        installed = re.sub(r"wfLoadExtension\(.*", "", settings.read_text())
        settings.write_text(installed + _SETTINGS.format(folder=self.folder))
        self.maintain("createAndPromote", "Keeper", PASSWORD)
        self.maintain("createAndPromote", "Player", PASSWORD)
        grants = "--grants=basic,editpage,createeditmovepage,uploadfile,uploadeditmovefile"
        self.maintain("createBotPassword", "--appid=sync", grants, "Keeper", BOT_PASSWORD)

    def maintain(self, script, *arguments):
        command = ["php", HOME / "maintenance" / f"{script}.php", *arguments]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    @contextmanager
    def configured(self, php):
        """Runs the wiki with these further settings."""
        (self.folder / "extra").write_text(php)
        try:
            yield
        finally:
            (self.folder / "extra").write_text("")

    @contextmanager
    def rate_limited(self, php=""):
        """With MediaWiki's own limits, under which every account is new."""
        counting = "$wgMainCacheType = CACHE_DB; $wgAutoConfirmAge = 86400;"
        self.forget_rates()
        with self.configured(f"$wgRateLimits = $defaultRateLimits; {counting} {php}"):
            yield

    def forget_rates(self):
        """As if every limit's window had passed."""
        with self._database("wikicache") as data:
            data.execute("DELETE FROM objectcache WHERE keyname LIKE '%:limiter:%'")

    @contextmanager
    def _database(self, name):
        with closing(sqlite3.connect(self.folder / "data" / f"{name}.sqlite")) as data, data:
            yield data

    def forbid(self, title):
        """Adds an abuse filter against any edit to the page. Its API cannot do that."""
        values = {
            "af_pattern": f'page_prefixedtitle == "{title}"',
            "af_timestamp": "20240101000000",
            "af_public_comments": "Test",
            "af_actions": "disallow",
            "af_actor": 1,  # 1.43 has this column, and 1.39 the next two
            "af_user": 1,
            "af_user_text": "Admin",
        }
        with self._database("my_wiki") as data:
            columns = data.execute("SELECT name FROM pragma_table_info('abuse_filter')")
            names = [name for (name,) in columns if name in values]
            added = data.execute(
                f"INSERT INTO abuse_filter ({', '.join(names)}) VALUES (:{', :'.join(names)})",
                values,
            )
            data.execute(
                "INSERT INTO abuse_filter_action VALUES (?, 'disallow', 'abusefilter-disallowed')",
                (added.lastrowid,),
            )

    def call(self, user=None, /, **parameters):
        if user not in self._sessions:
            self._sessions[user] = requests.Session()
            self._sessions[user].trust_env = False
            if user:
                token = self._token(user, "login")
                self.call(user, action="login", lgname=user, lgpassword=PASSWORD, lgtoken=token)
        data = {"format": "json", "formatversion": 2, **parameters}
        reply = self._sessions[user].post(self.api, data=data, timeout=120).json()
        assert "error" not in reply, reply
        return reply

    def _token(self, user, kind):
        reply = self.call(user, action="query", meta="tokens", type=kind)
        return reply["query"]["tokens"][f"{kind}token"]

    def act(self, user, **parameters):
        return self.call(user, token=self._token(user, "csrf"), **parameters)

    def save(self, title, text, user="Keeper", summary=""):
        """Returns the new revision's id."""
        reply = self.act(user, action="edit", title=title, text=text, summary=summary)["edit"]
        assert reply["result"] == "Success", reply
        return reply.get("newrevid")

    def history(self, title):
        """Newest first."""
        properties = "ids|user|comment|timestamp|content"
        reply = self.call(
            "Admin", action="query", prop="revisions", titles=title, rvprop=properties, rvlimit=50
        )
        return reply["query"]["pages"][0].get("revisions", [])

    def text(self, title):
        revisions = self.history(title)
        return revisions[0]["content"] if revisions else None

    def html(self, wikitext):
        options = {"contentmodel": "wikitext", "prop": "text", "disablelimitreport": 1}
        return self.call(action="parse", text=wikitext, **options)["parse"]["text"]

    def load(self, game, prefix):
        """Saves a game folder's pages under a prefix, and returns their titles."""
        names = {"ruleset": "Ruleset", "gamestate": "Gamestate", "proposals": "Proposal Drafting"}
        titles = {role: f"{prefix}/{name}" for role, name in names.items()}
        for role, title in titles.items():
            self.save(title, (game / f"{role}.wiki").read_text(encoding="utf-8"))
        return titles
