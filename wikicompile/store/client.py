"""Requests to MediaWiki's API: the login, waiting when asked to, and giving up in time."""

import ipaddress
import json
import os
from email.utils import mktime_tz, parsedate_tz
from time import monotonic, sleep, time
from typing import Any
from urllib.parse import urljoin, urlsplit

import mwclient
import requests

from wikicompile.diagnostics import Diagnostic, Failure, Misuse, TryAgain
from wikicompile.store.refusals import CREDENTIALS, refusal
from wikicompile.version import __version__

USER_AGENT = f"wikicompile/{__version__} (Nomic rule keeping)"
TIMEOUT = 30  # seconds of silence; with PATIENCE, under a minute
PATIENCE = 25  # seconds that one request may spend waiting to be repeated
_TRIES = 4
_LAPSED = ("assertuserfailed", "badtoken", "readapidenied")
_CHECK_ADDRESS = "Check “api” in wikicompile.toml, or run wikicompile init."

Reply = dict[str, Any]


class _Busy(Exception):
    """The wiki has done nothing, and may be asked again."""

    def __init__(self, failure: Failure, retry_after: str = "") -> None:
        self.failure = failure
        date = parsedate_tz(retry_after)
        asked = mktime_tz(date) - time() if date else 0.0
        self.seconds = float(retry_after) if retry_after.isdecimal() else asked


class Client:
    """mwclient carries the requests. Its own retries last for hours, so they are switched off."""

    def __init__(self, api: str) -> None:
        self.api = api
        self.user: str | None = None
        self._token = ""
        self._password = os.environ.get("WIKICOMPILE_PASSWORD", "").strip()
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
            raise refusal(error["code"], subject, self._redacted(error.get("info", "")))
        return reply

    def call(self, action: str, **parameters: Any) -> Reply:
        """Logs in where the action needs that, and once more if the login has lapsed."""
        is_write = action in ("edit", "upload")
        if is_write and self.user is None:
            self.log_in()
        for is_last in (False, True):
            proof = {"assert": "user", "token": self._token} if is_write else {}
            reply = self._patiently({"action": action, **parameters, **proof})
            if is_last or reply.get("error", {}).get("code") not in _LAPSED:
                break
            self.log_in()
        return reply

    def log_in(self) -> str:
        name = login_name()
        if not (name and self._password):
            raise Misuse(Diagnostic("login-needed", "the wiki needs a login for this", CREDENTIALS))
        if not self._is_private:
            message = f"the password is not sent over plain HTTP, as {self.api} would have it"
            raise Misuse(Diagnostic("insecure", message, "Use the wiki's https:// address."))
        self._site.connection.cookies.clear()
        token = self._fetch_token("login")
        request = {"action": "login", "lgname": name, "lgpassword": self._password}
        login = self.checked("the login", self._patiently(request | {"lgtoken": token}))["login"]
        if login["result"] != "Success":
            reason = self._redacted(str(login.get("reason", login["result"])))
            message = f"the wiki refuses the login of {name}: {reason}"
            raise Misuse(Diagnostic("bad-password", message, CREDENTIALS))
        self._token = self._fetch_token("csrf")
        self.user = str(login["lgusername"])
        return self.user

    def _fetch_token(self, kind: str) -> str:
        reply = self._patiently({"action": "query", "meta": "tokens", "type": kind})
        return str(self.checked("the login", reply)["query"]["tokens"][f"{kind}token"])

    def _patiently(self, request: dict[str, Any]) -> Reply:
        deadline, tries = monotonic() + PATIENCE, 0
        while True:
            try:
                return self._send(request)
            except _Busy as busy:
                tries += 1
                seconds = max(busy.seconds, tries / 2)
                if tries == _TRIES or monotonic() + seconds > deadline:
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
            message = f"{self.api} answers with HTML or other text, and not the API's JSON"
            hint = f"A proxy or a maintenance page may stand in the way. {_CHECK_ADDRESS}"
            raise TryAgain(Diagnostic("not-json", message, hint))
        if (code := reply.get("error", {}).get("code")) in ("maxlag", "ratelimited"):
            raise _Busy(refusal(code, ""))
        return reply

    def _inspect(self, response: requests.Response, **_: object) -> None:
        status, retry_after = response.status_code, response.headers.get("Retry-After", "")
        answer = f"{self.api} answers HTTP {status}"
        if response.headers.get("X-Database-Lag") or status == 429:
            asked = f"; it asks us to wait (Retry-After: {retry_after})" * bool(retry_after)
            code = "ratelimited" if status == 429 else "maxlag"
            raise _Busy(refusal(code, "", f"HTTP {status}{asked}"), retry_after)
        if status >= 500:
            failure = TryAgain(Diagnostic("server-error", answer, "Try again later."))
            # A save may have gone through all the same. The next run finds out.
            raise _Busy(failure, retry_after) if response.request.method == "GET" else failure
        if status == 413:
            raise refusal("contenttoobig", "the page", "HTTP 413")
        if response.is_redirect:
            target = urljoin(self.api, response.headers["Location"]).partition("?")[0]
            answer += f", and points to {self._redacted(target)}"
        if status != 200:
            raise Misuse(Diagnostic("wrong-address", answer, _CHECK_ADDRESS))

    def _redacted(self, text: str) -> str:
        return text.replace(self._password, "…") if self._password else text


def login_name() -> str:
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


def _is_mediawikis(reply: Reply, action: str) -> bool:
    error = reply.get("error")
    if error is None:
        return action in reply or "batchcomplete" in reply
    return isinstance(error, dict) and "code" in error


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
