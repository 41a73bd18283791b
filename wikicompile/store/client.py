"""Requests to MediaWiki's API: the login, waiting when asked to, and giving up in time."""

import ipaddress
import json
import logging
import os
import re
from email.utils import mktime_tz, parsedate_tz
from time import monotonic, sleep, time
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import mwclient
import requests

from wikicompile.diagnostics import Diagnostic, Failure, Misuse, TryAgain
from wikicompile.store.refusals import CREDENTIALS, refusal
from wikicompile.version import __version__

USER_AGENT = f"wikicompile/{__version__} (Nomic rule keeping)"
TIMEOUT = 30  # seconds of silence; with PATIENCE, under a minute
PATIENCE = 25  # seconds that one request may spend waiting to be repeated
RATE_PATIENCE = 300  # and, apart from that, waiting for the account's rate limit
_USUAL_WINDOW = 60  # seconds over which MediaWiki counts edits
_TRIES = 4
_READS = ("query", "parse")
_BOT_PASSWORD = re.compile(r"(?:.*@)?[0-9a-w]{32,}")  # in either of the forms that the wiki gives
_LAPSED = ("assertuserfailed", "badtoken", "readapidenied")
_CHECK_ADDRESS = "Check “api” in wikicompile.toml, or run wikicompile init."

_progress = logging.getLogger(__name__)

Reply = dict[str, Any]


class _Busy(Exception):
    """The wiki has done nothing, and may be asked again."""

    def __init__(self, failure: Failure, retry_after: str = "") -> None:
        self.failure = failure
        date = parsedate_tz(retry_after)
        asked = mktime_tz(date) - time() if date else 0.0
        self.seconds = float(retry_after) if retry_after.isdecimal() else asked


class _Faltered(_Busy):
    """It may have acted all the same, so only a read is repeated. The next run finds out."""


class Client:
    """mwclient carries the requests. Its own retries last for hours, so they are switched off."""

    def __init__(self, api: str) -> None:
        self.api = api
        self.user: str | None = None
        self._token = ""
        self._password = os.environ.get("WIKICOMPILE_PASSWORD", "").strip()
        self._unproven_name = ""  # sent and not accepted, so it may be the password
        address = urlsplit(api)
        folder, _, self._script = address.path.rpartition("/")
        is_local = _is_loopback(address.hostname or "")
        self._is_private = address.scheme == "https" or is_local
        self._site = mwclient.Site(
            address.netloc,
            path=folder + "/",
            ext="",
            scheme=address.scheme,
            do_init=False,
            max_retries=0,
            clients_useragent=USER_AGENT,
            # A redirect would take the password along, to wherever it points.
            connection_options={"timeout": TIMEOUT, "allow_redirects": False},
        )
        self._site.connection.trust_env = not is_local  # nor may it leave through a proxy
        self._site.connection.hooks["response"].append(self._inspect)

    def query(self, subject: str, **parameters: Any) -> Reply:
        return self.checked(subject, self.call("query", **parameters))

    def checked(self, subject: str, reply: Reply) -> Reply:
        if error := reply.get("error"):
            raise refusal(error["code"], subject, self._redacted(str(error.get("info", ""))))
        return reply

    def call(self, action: str, **parameters: Any) -> Reply:
        """Logs in where the action needs that, and once more if the login has lapsed."""
        is_write = action in ("edit", "upload")
        if is_write and self.user is None:
            self.log_in()
        for is_last in (False, True):
            proof = {"assert": "user", "token": self._token} if is_write else {}
            reply = self._within_limits({"action": action, **parameters, **proof})
            if is_last or reply.get("error", {}).get("code") not in _LAPSED:
                break
            self.log_in()
        return reply

    def log_in(self) -> str:
        name = login_name()
        if not (name and self._password):
            raise Misuse(Diagnostic("login-needed", "the wiki needs a login for this", CREDENTIALS))
        if _BOT_PASSWORD.fullmatch(name) and not _BOT_PASSWORD.fullmatch(self._password):
            message = "WIKICOMPILE_USERNAME holds a bot password, so it was not sent"
            raise Misuse(Diagnostic("bad-password", message, "Swap it with WIKICOMPILE_PASSWORD."))
        if not self._is_private:
            message = f"the password is not sent over plain HTTP, as {self.api} would have it"
            raise Misuse(Diagnostic("insecure", message, "Use the wiki's https:// address."))
        self._site.connection.cookies.clear()
        token = self._fetch_token("login")
        request = {"action": "login", "lgname": name, "lgpassword": self._password}
        self._unproven_name = name
        reply = self.checked("the login", self._patiently(request | {"lgtoken": token}))
        if (result := self._text(reply, "login", "result")) != "Success":
            reason = self._redacted(str(reply["login"].get("reason", result)))
            hint = f"{CREDENTIALS} Check that they are not swapped."
            raise Misuse(Diagnostic("bad-password", f"the wiki refuses the login: {reason}", hint))
        user, self._unproven_name = self._text(reply, "login", "lgusername"), ""
        self._token, self.user = self._fetch_token("csrf"), user
        return user

    def _fetch_token(self, kind: str) -> str:
        reply = self._patiently({"action": "query", "meta": "tokens", "type": kind})
        return self._text(self.checked("the login", reply), "query", "tokens", f"{kind}token")

    def _text(self, reply: Reply, *path: str) -> str:
        found = _within(reply, *path)
        if not (found and isinstance(found, str)):
            raise _not_the_api(f"{self.api} answers the login with no {'.'.join(path)}")
        return found

    def _within_limits(self, request: Reply) -> Reply:
        """Waits a whole window each time: a refused edit can count, so polling may never end."""
        reply, waited = self._patiently(request), 0
        for _ in range(_TRIES - 1):
            if not _is_rate_limited(reply):
                break
            seconds = self._window(request["action"]) + 1
            if (waited := waited + seconds) > RATE_PATIENCE:
                break
            _progress.warning("Waiting %d s for the wiki's rate limit on this account.", seconds)
            sleep(seconds)
            reply = self._patiently(request)
        return reply

    def _window(self, action: str) -> int:
        """The wiki does not say which limit was met, so this is the longest worth waiting for."""
        reply = self._patiently({"action": "query", "meta": "userinfo", "uiprop": "ratelimits"})
        limits = _within(reply, "query", "userinfo", "ratelimits")
        stated = (
            _within(limit, "seconds")
            for kind in ("edit", action)  # an upload is an edit too
            for limit in _members(_within(limits, kind))
        )
        windows = [each for each in stated if isinstance(each, int) and each > 0] or [_USUAL_WINDOW]
        return max((each for each in windows if each < RATE_PATIENCE), default=RATE_PATIENCE)

    def _patiently(self, request: dict[str, Any]) -> Reply:
        deadline, tries = monotonic() + PATIENCE, 0
        while True:
            try:
                return self._send(request)
            except _Busy as busy:
                tries += 1
                seconds = max(busy.seconds, tries / 2)
                is_unsafe = isinstance(busy, _Faltered) and request["action"] not in _READS
                if is_unsafe or tries == _TRIES or monotonic() + seconds > deadline:
                    raise busy.failure from None
                sleep(seconds)

    def _send(self, request: dict[str, Any]) -> Reply:
        data = {"format": "json", "formatversion": 2, "maxlag": 5, **request}
        method = "GET" if request["action"] == "query" else "POST"
        files = {"file": ("file", data.pop("file"))} if "file" in data else None
        try:
            reply = json.loads(self._site.raw_call(self._script, data, files, False, method))
        except requests.RequestException as error:
            raise unreachable(self.api, error) from None
        except ValueError:
            reply = None
        if not isinstance(reply, dict) or not _is_mediawikis(reply, request["action"]):
            raise _not_the_api(
                f"{self.api} answers with HTML or other text, and not the API's JSON"
            )
        if _within(reply, "error", "code") == "maxlag":
            raise _Busy(refusal("maxlag", ""))
        return reply

    def _inspect(self, response: requests.Response, **_: object) -> None:
        status, retry_after = response.status_code, response.headers.get("Retry-After", "")
        answer = f"{self.api} answers HTTP {status}"
        if response.headers.get("X-Database-Lag") or status == 429:
            asked = f"; it asks us to wait (Retry-After: {retry_after})" * bool(retry_after)
            code = "ratelimited" if status == 429 else "maxlag"
            raise _Busy(refusal(code, "", f"HTTP {status}{asked}"), retry_after)
        if status >= 500 or status == 403:  # the API itself refuses in JSON, so a 403 is the host's
            firewall = " If it lasts, ask the wiki's host to let this machine use the API."
            hint = "Try again later." + firewall * (status == 403)
            raise _Faltered(TryAgain(Diagnostic("server-error", answer, hint)), retry_after)
        if status == 413:
            raise refusal("contenttoobig", "the page", "HTTP 413")
        if response.is_redirect:
            target = urljoin(self.api, response.headers["Location"]).partition("?")[0]
            answer += f", and points to {self._redacted(unquote(target))}"
        if status != 200:
            raise Misuse(Diagnostic("wrong-address", answer, _CHECK_ADDRESS))

    def _redacted(self, text: str) -> str:
        """The wiki may repeat a name as it spells it: cut at an @, in capitals, or respaced."""
        wholes = [each for each in (self._password, self._unproven_name) if each]
        parts = [part for each in wholes for part in each.split("@") if len(part) > 3]
        for secret in sorted(wholes + parts, key=len, reverse=True):
            pattern = "[ _+]+".join(map(re.escape, re.split("[ _+]+", secret)))
            text = re.sub(pattern, "…", text, flags=re.IGNORECASE)
        return text


def login_name() -> str:
    """Never show or store it: with the variables swapped, it is the password."""
    return os.environ.get("WIKICOMPILE_USERNAME", "").strip()


def unreachable(url: str, error: requests.RequestException) -> Failure:
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        message = f"{url} has been silent for {TIMEOUT} seconds"
        return TryAgain(Diagnostic("silence", message, "Try again later."))
    if isinstance(error, requests.exceptions.SSLError):
        return Misuse(Diagnostic("insecure", f"no secure connection to {url}", _CHECK_ADDRESS))
    message = f"the connection to {url} failed or was cut"
    hint = f"Try again; a run that was cut short is then finished. {_CHECK_ADDRESS}"
    return TryAgain(Diagnostic("no-connection", message, hint))


def _not_the_api(message: str) -> Failure:
    hint = f"A proxy or a maintenance page may stand in the way. {_CHECK_ADDRESS}"
    return TryAgain(Diagnostic("not-json", message, hint))


def _within(value: object, *path: str) -> object:
    """None where the JSON has another shape."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _members(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _is_mediawikis(reply: Reply, action: str) -> bool:
    if "error" in reply:
        return isinstance(_within(reply, "error", "code"), str)
    return isinstance(reply.get(action), dict) or "batchcomplete" in reply


def _is_rate_limited(reply: Reply) -> bool:
    """MediaWiki 1.43 also says so when it is only asked whether an edit would be allowed."""
    pages = _members(_within(reply, "query", "pages"))
    foreseen = (each for page in pages for each in _members(_within(page, "actions", "edit")))
    return any(_within(each, "code") == "ratelimited" for each in (reply.get("error"), *foreseen))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
