"""Stands between a browser and the site, and collects what goes wrong in the pages.

WebKit prints no console while it is driven, so in every engine the pages report for themselves.
"""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SCRIPTS = {f"/{file.name}": file.read_bytes() for file in Path(__file__).parent.glob("*.js")}
HOP_HEADERS = {"accept-encoding", "connection", "content-length", "transfer-encoding"}


class Watcher(ThreadingHTTPServer):
    """Use in a `with` block, and browse its `url`. `restyle` may rewrite each stylesheet."""

    def __init__(self, site, restyle=lambda css: css):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.upstream = urlsplit(site.url).netloc
        self.restyle = restyle
        self.errors = []
        self.motion = False
        """Whether cards fly. They are costly to paint without a graphics card."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # A browser hangs up when it leaves a page.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path in SCRIPTS:
            self.answer(200, [("Content-Type", "text/javascript")], SCRIPTS[self.path])
        elif self.path == "/watcher/errors":
            self.server.errors.append(body.decode())
            self.answer(200, [], b"")
        else:
            self.pass_on(body)

    def do_POST(self):
        self.do_GET()

    def pass_on(self, body):
        with closing(HTTPConnection(self.server.upstream, timeout=60)) as connection:
            headers = dict(end_to_end(self.headers.items()))
            connection.request(self.command, self.path, body or None, headers)
            response = connection.getresponse()
            content = response.read()
        if response.status >= 400:
            self.server.errors.append(f"{response.status} for {self.command} {self.path}")
        if (kind := response.headers.get_content_type()) == "text/html":
            names = ["watcher"] if self.server.motion else ["watcher", "still"]
            scripts = "".join(f'<script src="/{name}.js"></script>' for name in names)
            content = content.replace(b"<head>", f"<head>{scripts}".encode(), 1)
        elif kind == "text/css":
            content = self.server.restyle(content.decode()).encode()
        self.answer(response.status, end_to_end(response.getheaders()), content)

    def answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in (*headers, ("Content-Length", len(content))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


def end_to_end(headers):
    return [(name, value) for name, value in headers if name.lower() not in HOP_HEADERS]
