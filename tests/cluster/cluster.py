"""A portal as operators run it: every replica of every service in a process of its own."""

import os
import secrets
import signal
import subprocess
from collections import defaultdict

import httpx

from tests.cluster.programs import free_port, signal_family
from tests.portal import GREYLING, Site, eventually, greyling

REPLICAS = {"gateway": 1, "ingest": 1, "learner": 2, "ner": 2, "search": 1}


class Replica:
    def __init__(self, role, log):
        self.role, self.log = role, log
        self.url = f"http://127.0.0.1:{free_port()}"
        self.grpc_port = free_port()

    def start(self, variables):
        command = [GREYLING, "serve", "--role", self.role, "--port", self.url.rpartition(":")[2]]
        variables = os.environ | variables | {"GREYLING_GRPC_PORT": str(self.grpc_port)}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=variables, cwd=self.log.parent
            )

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/readyz", timeout=30).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(60)


class Cluster(Site):
    """`variables` name the servers, and the embedder if `replicas` has none."""

    def __init__(self, folder, variables, replicas=REPLICAS):
        self.replicas = defaultdict(list)
        for role, count in replicas.items():
            self.replicas[role] = [Replica(role, folder / f"{role}-{n}.log") for n in range(count)]
        self.url = self.replicas["gateway"][0].url
        self.variables = {
            "GREYLING_GRPC_TOKEN": secrets.token_hex(),
            "GREYLING_KAFKA_PREFIX": f"test-{secrets.token_hex(4)}.",
            "GREYLING_KAFKA_PARTITIONS": "2",
            "GREYLING_LOG_LEVEL": "info",
            **{
                f"GREYLING_{role.upper()}_ADDRESS": "ipv4:"
                + ",".join(f"127.0.0.1:{r.grpc_port}" for r in group)
                for role, group in self.replicas.items()
            },
            **variables,
        }

    def __enter__(self):
        greyling("migrate", **self.variables)
        for replica in self.everyone():
            replica.start(self.variables)
        try:
            token = greyling("token", **self.variables).stdout.strip()
            self.admin = self.visitor()
            self.admin.headers["Authorization"] = f"Bearer {token}"
            self.wait_until_whole()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for replica in self.everyone():
            signal_family(replica.process, "kill")
            replica.process.wait()

    def everyone(self):
        return [replica for group in self.replicas.values() for replica in group]

    def wait_until_whole(self):
        eventually(lambda: all(replica.is_ready() for replica in self.everyone()), timeout=300)
        eventually(lambda: httpx.get(f"{self.url}/readyz", timeout=30).json()["status"] == "ok")
