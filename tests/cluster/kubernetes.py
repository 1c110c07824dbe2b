"""A real kube-apiserver, with no nodes: it judges manifests, and runs nothing."""

import secrets
import subprocess
from contextlib import contextmanager
from pathlib import Path

import yaml

from tests.cluster.programs import free_port, installed, listens, running, scratch_folder

DEPLOY = Path(__file__).parents[2] / "deploy"


def rendered(folder):
    """The objects that kustomize makes of a folder under deploy/k8s."""
    command = [installed("kustomize") / "bin" / "kustomize", "build", DEPLOY / "k8s" / folder]
    return list(yaml.safe_load_all(subprocess.check_output(command)))


@contextmanager
def api_server():
    """Yields `kubectl(*arguments, objects=())`, which returns the finished process."""
    store, port, token = free_port(), free_port(), secrets.token_hex()
    with scratch_folder() as folder:

        def kubectl(*arguments, objects=()):
            command = [installed("kubernetes-client") / "bin" / "kubectl", *arguments]
            command += [f"--server=https://127.0.0.1:{port}", f"--token={token}"]
            command += [f"--certificate-authority={folder}/certs/apiserver.crt"]
            return subprocess.run(
                command,
                input=yaml.safe_dump_all(objects),
                capture_output=True,
                text=True,
                env={"HOME": str(folder)},  # so that it finds no config for another cluster
            )

        def is_up():
            return listens(port) and kubectl("get", "--raw", "/readyz").returncode == 0

        with (
            running(_etcd(store), folder, lambda: listens(store)),
            running(_api_server(folder, store, port, token), folder, is_up),
        ):
            yield kubectl


def _etcd(port):
    return [
        installed("etcd") / "bin" / "etcd",
        f"--listen-client-urls=http://127.0.0.1:{port}",
        f"--advertise-client-urls=http://127.0.0.1:{port}",
        f"--listen-peer-urls=http://127.0.0.1:{free_port()}",
    ]


def _api_server(folder, store, port, token):
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", folder / "accounts.key"], check=True)
    return [
        installed("kubernetes-server") / "bin" / "kube-apiserver",
        f"--etcd-servers=http://127.0.0.1:{store}",
        f"--secure-port={port}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--cert-dir=certs",
        "--token-auth-file=tokens.csv",
        "--authorization-mode=RBAC",
        "--service-account-key-file=accounts.key",
        "--service-account-signing-key-file=accounts.key",
        "--service-account-issuer=https://localhost",
        "--service-cluster-ip-range=10.96.0.0/24",
        "--disable-admission-plugins=ServiceAccount",  # no controller makes the default one
    ]
