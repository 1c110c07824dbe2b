"""The embedder on a one-node Ray, deployed from the Serve config of the `gpu` overlay.

Ray listens on every interface whatever it is told, and by default probes cloud metadata addresses
and reports usage. So it starts only where loopback is all there is, and with both turned off.
"""

import os
import signal
import socket
import sys
from contextlib import contextmanager
from pathlib import Path

import yaml
from huggingface_hub.constants import HF_HOME

from tests.cluster.programs import Server, free_port, running, scratch_folder

ROOT = Path(__file__).parents[2]


@contextmanager
def ray_embedder(token):
    """Its models must have been downloaded already."""
    if address := os.environ.get("GREYLING_TEST_EMBEDDER_ADDRESS"):
        yield Server(address, None)
        return
    _require_loopback_only()
    port = free_port()
    with scratch_folder() as folder:
        (folder / "ray_bootstrap_config.yaml").write_text("{}")  # this stops the probe
        variables = os.environ | {
            "HOME": str(folder),
            "HF_HOME": HF_HOME,
            "PYTHONPATH": str(ROOT),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_worker_niceness": "0",  # at Ray's 15, all else on the machine would go first
            "GREYLING_GRPC_TOKEN": token,
        }
        command = [sys.executable, "-c", f"import {__name__} as fixture; fixture._serve({port})"]
        with running(command, folder, (folder / "ready").exists, env=variables) as process:
            yield Server(f"127.0.0.1:{port}", process)


def _require_loopback_only():
    if others := [name for _, name in socket.if_nameindex() if name != "lo"]:
        raise RuntimeError(
            f"Ray would listen on {', '.join(others)}. Run this in a network namespace that has "
            "only loopback, as `make test-cluster` does."
        )


def _serve(port):
    import ray
    from ray import serve
    from ray.serve.schema import ServeDeploySchema

    from tests.portal import eventually

    manifests = yaml.safe_load_all((ROOT / "deploy/k8s/overlays/gpu/embedder.yaml").read_text())
    config = yaml.safe_load(next(manifests)["spec"]["serveConfigV2"])
    config["grpc_options"]["port"] = port
    ray.init(
        address="local",
        include_dashboard=False,
        _node_ip_address="127.0.0.1",
        _temp_dir=str(Path.cwd()),
        object_store_memory=100 * 2**20,
        # Ray only counts these. Without a GPU, torch uses the CPU.
        num_cpus=4,
        num_gpus=1,
    )
    serve.start(
        http_options={"host": "127.0.0.1", "port": free_port()},
        grpc_options=config["grpc_options"],
    )
    # What the dashboard does with the config that KubeRay sends it.
    serve.context._get_global_client().deploy_apps(ServeDeploySchema(**config))

    def is_running():
        application = serve.status().applications["embedder"]
        assert application.status != "DEPLOY_FAILED", application
        return application.status == "RUNNING"

    eventually(is_running, timeout=600)
    Path("ready").touch()
    signal.pause()
