"""A throwaway etcd and kube-apiserver on loopback, and manifests as kubectl reads them.

    with Cluster() as cluster:
        cluster.kubectl("apply", "-f", "crds/", check=True)
        status, body = cluster.request("GET", f"{CRDS}/widgets.example.com")
        stored = cluster.etcd_value(f"{CRD_KEYS}/widgets.example.com")

kube-apiserver, kubectl and helm come from $K8S_BIN; etcd and openssl from PATH. The clients see
only this cluster: never the caller's kubeconfig, caches or Helm settings.
"""

import base64
import http.client
import json
import os
import secrets
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Argument = str | os.PathLike[str]

BIN = Path(os.environ.get("K8S_BIN") or Path.home() / ".cache/k8s/bin")
HELM3_BIN = BIN.parent / "helm3/bin"
NEWEST = 34  # the minor version of the kube-apiserver in BIN
MINORS = (29, 31, NEWEST)  # those that ci/cluster-test installs
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
CRD_KEYS = "/registry/apiextensions.k8s.io/customresourcedefinitions"

HOST = "127.0.0.1"
START_SECONDS = 120
REQUEST_SECONDS = 300


class ClusterError(RuntimeError):
    """The cluster or one of its clients did not do what was asked."""


class Reply(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def wait_until(condition: Callable[[], bool], what: str, seconds: float = 60) -> None:
    """Polls `condition`. Raises ClusterError, naming `what`, if it stays false."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise ClusterError(f"waited {seconds:g} s for {what}")
        time.sleep(0.2)


class Cluster:
    """A control plane with no nodes or controllers. `flags` are added to kube-apiserver's.

    `minor=29` starts a 1.29 server, from server-1.29/bin beside $K8S_BIN.
    """

    directory: Path  # deleted on exit
    kubeconfig: Path
    server_pid: int

    def __init__(self, flags: Sequence[str] = (), minor: int = NEWEST) -> None:
        self.minor = minor
        self._flags = flags
        self._token = secrets.token_hex(16)
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._thread = threading.local()

    def __enter__(self) -> "Cluster":
        with ExitStack() as stack:
            self.directory = Path(
                stack.enter_context(tempfile.TemporaryDirectory(prefix="crdtrim-cluster-"))
            )
            stack.callback(self._stop)
            self._etcd_port, peer_port, self._port = _free_ports(3)
            self._certificate = self.directory / "certs/apiserver.crt"
            self._start_etcd(peer_port)
            self._start_server()
            self._write_kubeconfig()
            wait_until(self._ready, "kube-apiserver to be ready", START_SECONDS)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def request(
        self,
        method: str,
        path: str,
        body: Json | bytes | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """One call to the API server as its administrator. A dict is sent as compact JSON."""
        headers = {"Authorization": f"Bearer {self._token}", **(headers or {})}
        if kept := getattr(self._thread, "connection", None):
            return _exchange(kept, method, path, body, headers)
        with closing(self._connect()) as connection:
            return _exchange(connection, method, path, body, headers)

    @contextmanager
    def keep_alive(self) -> Iterator[None]:
        """Within it, this thread's requests share a connection. The server closes an idle one."""
        with closing(self._connect()) as self._thread.connection:
            try:
                yield
            finally:
                del self._thread.connection

    def etcd_value(self, key: str) -> bytes:
        """The bytes that etcd stores under `key`. Raises KeyError if there are none."""
        connection = http.client.HTTPConnection(HOST, self._etcd_port, timeout=REQUEST_SECONDS)
        query = {"key": base64.b64encode(key.encode()).decode()}
        with closing(connection):
            reply = _exchange(connection, "POST", "/v3/kv/range", query, {})
        if reply.status != 200:
            raise ClusterError(f"etcd answered {reply.status}: {reply.body!r}")
        found = reply.json().get("kvs")
        if not found:
            raise KeyError(key)
        return base64.b64decode(found[0]["value"])

    def kubectl(
        self, *args: Argument, input: str | None = None, check: bool = False
    ) -> subprocess.CompletedProcess[str]:
        """Runs kubectl and captures its output. With `check`, a failure raises ClusterError."""
        return self._run_client(BIN / "kubectl", args, input, check)

    def helm(
        self, *args: Argument, input: str | None = None, check: bool = False, folder: Path = BIN
    ) -> subprocess.CompletedProcess[str]:
        """As `kubectl`. Plugins and repositories last as long as the cluster."""
        return self._run_client(folder / "helm", args, input, check)

    def environment(self, folder: Path = BIN) -> dict[str, str]:
        """For a program that is to find the clients in `folder`, and they only this cluster."""
        path = f"{folder}{os.pathsep}{os.environ['PATH']}"
        return {**_client_environment(self.directory / "home", self.kubeconfig), "PATH": path}

    def _connect(self) -> http.client.HTTPSConnection:
        context = ssl.create_default_context(cafile=self._certificate)
        return http.client.HTTPSConnection(
            HOST, self._port, context=context, timeout=REQUEST_SECONDS
        )

    def _run_client(
        self, program: Path, args: Sequence[Argument], stdin: str | None, check: bool
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [program, f"--kubeconfig={self.kubeconfig}", *args],
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
            env=self.environment(),
        )
        if check and done.returncode != 0:
            raise ClusterError(f"{program.name} {' '.join(map(str, args))}: {done.stderr.strip()}")
        return done

    def _start_etcd(self, peer_port: int) -> None:
        clients, peers = f"http://{HOST}:{self._etcd_port}", f"http://{HOST}:{peer_port}"
        self._spawn(
            "etcd",
            f"--data-dir={self.directory / 'etcd'}",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        )

    def _start_server(self) -> None:
        key, tokens = self.directory / "accounts.key", self.directory / "tokens.csv"
        subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
        tokens.write_text(f"{self._token},admin,admin,system:masters\n")
        folder = BIN if self.minor == NEWEST else BIN.parent / f"server-1.{self.minor}/bin"
        self.server_pid = self._spawn(
            folder / "kube-apiserver",
            f"--etcd-servers=http://{HOST}:{self._etcd_port}",
            f"--bind-address={HOST}",
            f"--secure-port={self._port}",
            f"--cert-dir={self._certificate.parent}",
            # The default reconciler refuses to advertise a loopback address.
            f"--advertise-address={HOST}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/24",
            f"--token-auth-file={tokens}",
            "--authorization-mode=RBAC",
            f"--service-account-issuer=https://{HOST}",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            # Nothing runs here that could make service accounts or answer a webhook.
            "--disable-admission-plugins="
            "ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
            *self._flags,
        )

    def _write_kubeconfig(self) -> None:
        server = {
            "server": f"https://{HOST}:{self._port}",
            "certificate-authority": str(self._certificate),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
            "current-context": "test",
        }
        self.kubeconfig = self.directory / "kubeconfig"
        self.kubeconfig.touch(mode=0o600)
        self.kubeconfig.write_text(json.dumps(config))

    def _spawn(self, program: Argument, *args: str) -> int:
        name = Path(program).name
        with open(self.directory / f"{name}.log", "wb") as log:
            process = subprocess.Popen([program, *args], stdout=log, stderr=log)
        self._processes[name] = process
        return process.pid

    def _ready(self) -> bool:
        for name, process in self._processes.items():
            if process.poll() is not None:
                log = (self.directory / f"{name}.log").read_text(errors="replace")
                raise ClusterError(f"{name} exited with {process.returncode}:\n{log[-2000:]}")
        try:
            # The default namespace appears a moment after the server calls itself ready.
            paths = ("/readyz", "/api/v1/namespaces/default")
            return all(self.request("GET", path).status == 200 for path in paths)
        except OSError:
            return False

    def _stop(self) -> None:
        # Their data is about to be deleted, so an orderly shutdown would only cost time.
        while self._processes:
            _, process = self._processes.popitem()
            process.kill()
            process.wait()


def load_manifests(*paths: Argument, stdin: bytes = b"") -> list[Json]:
    """The objects that kubectl reads from files and folders or, given none, from `stdin`.

    Needs no cluster. Raises ValueError with kubectl's message.
    """
    sources = [f"--filename={os.fspath(path)}" for path in paths or ("-",)]
    # kubectl has no command that only parses; removing an absent annotation comes closest.
    command = ["annotate", "--local", "--recursive", "--output=json", *sources, "crdtrim-absent-"]
    with tempfile.TemporaryDirectory(prefix="crdtrim-kubectl-") as home:
        done = subprocess.run(
            [BIN / "kubectl", *command],
            input=stdin,
            capture_output=True,
            env=_client_environment(Path(home), Path(os.devnull)),
        )
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    text, decoder = done.stdout.decode(), json.JSONDecoder()
    objects, end = [], 0
    while (start := text.find("{", end)) >= 0:
        manifest, end = decoder.raw_decode(text, start)
        objects.append(manifest)
    return objects


def load_crds(*paths: Argument, stdin: bytes = b"") -> list[Json]:
    """As `load_manifests`, but only the CRDs."""
    manifests = load_manifests(*paths, stdin=stdin)
    return [each for each in manifests if each.get("kind") == "CustomResourceDefinition"]


def _client_environment(home: Path, kubeconfig: Path) -> dict[str, str]:
    # Every cache and configuration folder of kubectl and Helm derives from these variables.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("KUBE", "HELM_", "XDG_"))
    }
    return {**inherited, "HOME": str(home), "KUBECONFIG": str(kubeconfig)}


def _exchange(
    connection: http.client.HTTPConnection,
    method: str,
    path: str,
    body: Json | bytes | None,
    headers: Mapping[str, str],
) -> Reply:
    if isinstance(body, dict):
        body = json.dumps(body, separators=(",", ":"), ensure_ascii=False).encode()
    connection.request(method, path, body, {"Content-Type": "application/json", **headers})
    response = connection.getresponse()
    return Reply(response.status, response.read())


def _free_ports(count: int) -> list[int]:
    # Holding them all at once keeps them distinct.
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]
