"""A release as ci/release-assets gathers it, and a server on loopback that publishes it."""

import hashlib
import io
import re
import shlex
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import CRDTRIM, ROOT, run, temporary_folder

VERSION = re.search(r"\bversion: '(.*)'", (ROOT / "meson.build").read_text())[1]
TARGETS = ("darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64")
REPOSITORY = "some-team/crdtrim"
DOCUMENTS = (
    "crdtrim.1",
    "completions/crdtrim.bash",
    "completions/_crdtrim",
    "completions/crdtrim.fish",
    "licenses/libyaml",
)


def archive_name(target):
    return f"crdtrim-{VERSION}-{target}.tar.gz"


def make_dist(folder, target):
    """As from ci/release, but the program is a script that names its target and runs $CRDTRIM."""
    script = f'#!/bin/sh\n# {target}\nexec {shlex.quote(str(CRDTRIM))} "$@"\n'
    archive = folder / target / archive_name(target)
    archive.parent.mkdir()
    with tarfile.open(archive, "w:gz") as packed:
        for name, text in {"crdtrim": script, **{each: each for each in DOCUMENTS}}.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text.encode()), 0o755
            packed.addfile(member, io.BytesIO(text.encode()))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (archive.parent / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")
    return archive.parent


class Release:
    """Serves `files`, by name, as GitHub does: through a redirect. A number is an HTTP status."""

    def __init__(self, add_cleanup, sources=ROOT):
        self.requests = []
        server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        add_cleanup(server.server_close)
        add_cleanup(server.shutdown)
        self.server_url = f"http://127.0.0.1:{server.server_port}"
        self.repository_url = f"{self.server_url}/{REPOSITORY}"
        self.url = f"{self.repository_url}/releases/download"

        folder = temporary_folder(add_cleanup)
        dists = [make_dist(folder, target) for target in TARGETS]
        self.folder = folder / "assets"
        run(sources / "ci/release-assets", "gather", self.repository_url, self.folder, *dists)
        self.files = {file.name: file.read_bytes() for file in self.folder.iterdir()}

    def _handler(release):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                release.requests.append(self.path)
                folder, _, name = self.path.rpartition("/")
                answer = 404
                if folder == f"/{REPOSITORY}/releases/download/v{VERSION}":
                    answer = 302
                elif folder == "/storage":
                    answer = release.files.get(name, 404)
                status, body = (answer, b"") if isinstance(answer, int) else (200, answer)
                self.send_response(status)
                if status == 302:
                    self.send_header("Location", f"/storage/{name}")
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler
