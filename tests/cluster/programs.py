"""Installing the servers that the cluster suite starts, and running them on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.portal import eventually

# Root runs some servers as nobody, who can't enter root's home.
CACHE = (Path("/var/cache") if os.geteuid() == 0 else Path.home() / ".cache") / "greyling-tests"
PACKAGES = {
    "postgresql": "18",
    "seaweedfs": "4.18",
    "opensearch": "3.5.0",
    "kubernetes-server": "1.34.3",
    "kubernetes-client": "1.34.3",
    "etcd": "3.4.16",
    "kustomize": "5.8.1",
    "docker-compose": "5.5.1",
}


class Server(NamedTuple):
    url: str
    process: subprocess.Popen | None  # None for a server that is not ours to pause


def installed(package):
    """The folder of a conda-forge package, which is installed if it is missing."""
    prefix = CACHE / package
    if not (prefix / "conda-meta" / "history").exists():
        create = ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge"]
        subprocess.run([*create, f"{package}={PACKAGES[package]}"], check=True)
    return prefix


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory(prefix="greyling-test-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, 65534, 65534)
        yield Path(folder)


def unprivileged(*command):
    """Some servers refuse to run as root."""
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    return [*(nobody if os.geteuid() == 0 else []), *map(str, command)]


@contextmanager
def running(command, folder, is_up, **options):
    """The process, once `is_up`. It is killed afterwards, with its children."""
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder, **options)

    def started():
        assert process.poll() is None, log.read_text()
        return is_up()

    try:
        eventually(started, timeout=600)
        yield process
    finally:
        signal_family(process, "kill")
        process.wait()


def signal_family(process, action):
    """Has a process and its descendants "kill", "suspend" or "resume"."""
    if process.poll() is None:
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                getattr(member, action)()
