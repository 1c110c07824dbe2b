"""Installing, starting and stopping the portal."""

import select
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil
import pytest

from tests.portal import Portal, greyling

ROOT = Path(__file__).parents[2]


def test_help_imports_no_heavy_library():
    imported = greyling("--help", PYTHONPROFILEIMPORTTIME="1").stderr.split()
    assert "typer" in imported
    assert not {"torch", "numpy", "sqlalchemy", "fastapi", "grpc"} & set(imported)


def installed_from_a_wheel(folder):
    """The command of an environment that has our dependencies, but not the checkout."""
    source, environment = folder / "source", folder / "environment"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "greyling-data", "build", "*.egg-info")
    )
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, source], check=True
    )
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    python = environment / "bin" / "python"
    subprocess.run(
        [*pip, "--python", python, "install", "--no-deps", *folder.glob("*.whl")], check=True
    )
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return environment / "bin" / "greyling"


@pytest.fixture
def silent_hub():
    """Settings that name a hub which never answers. The test fails if anything calls it."""
    with socket.create_server(("127.0.0.1", 0)) as hub:
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "HF_HUB_OFFLINE": "0"}
        called, _, _ = select.select([hub], [], [], 0)
        assert not called


def test_the_demo_runs_from_a_wheel_offline_and_ctrl_c_leaves_nothing_behind(tmp_path, silent_hub):
    portal = Portal(tmp_path, "--demo", command=installed_from_a_wheel(tmp_path), **silent_hub)
    try:
        [sample] = portal.admin.items("/collections")
        assert "fictional" in sample["name"]
        portal.admin.settle(sample["id"])
        assert portal.admin.ok("GET", "/search", params={"entity": "Polada"})["total"] >= 2
        for path in ("/", "/static/js/api.js", "/static/leaflet/leaflet.js"):
            assert portal.admin.get(portal.url + path).is_success
        workers = psutil.Process(portal.process.pid).children(recursive=True)
    finally:
        status = portal.stop()
    assert (status, "Traceback" in portal.log.read_text()) == (0, False)
    _, alive = psutil.wait_procs(workers, timeout=20)
    assert not [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE]
