"""A loopback proxy in front of the test wiki, which can see and spoil each request."""

import http.client
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    headers: tuple = ()


class Request:
    def __init__(self, handler, upstream):
        self.method, self.path = handler.command, handler.path
        self.headers = dict(handler.headers)
        self.body = handler.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._upstream = upstream
        is_form = "urlencoded" in self.headers.get("Content-Type", "")
        self.fields = dict(parse_qsl(self.body.decode() if is_form else urlsplit(self.path).query))
        self.action = self.fields.get("action", "upload")

    def edits(self, title):
        return self.action == "edit" and self.fields["title"] == title

    def forward(self):
        connection = http.client.HTTPConnection(self._upstream)
        connection.request(self.method, self.path, self.body, self.headers)
        response = connection.getresponse()
        framing = ("content-length", "transfer-encoding", "connection")
        headers = [pair for pair in response.getheaders() if pair[0].lower() not in framing]
        answer = Answer(response.status, response.read(), tuple(headers))
        connection.close()
        return answer


class Proxy:
    """`handle` takes a Request and gives an Answer, or None to cut the connection."""

    def __init__(self, upstream):
        self.requests = []
        self.handle = Request.forward
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                proxy.requests.append(request := Request(self, upstream))
                if answer := proxy.handle(request):
                    with suppress(ConnectionError):
                        self.send_response(answer.status)
                        for name, value in (*answer.headers, ("Content-Length", len(answer.body))):
                            self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(answer.body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.requests, self.handle = [], Request.forward

    def once(self, wanted, handle):
        """Handles the first request that is `wanted` in this way, and forwards the rest."""

        def waiting(request):
            if not wanted(request):
                return request.forward()
            self.handle = Request.forward
            return handle(request)

        self.handle = waiting

    def before(self, wanted, deed):
        def handle(request):
            deed()
            return request.forward()

        self.once(wanted, handle)

    @property
    def edited(self):
        return [each.fields["title"] for each in self.requests if each.action == "edit"]
