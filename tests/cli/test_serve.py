"""Starting and stopping the portal, and what can be wrong when it starts."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil
import pytest

from tests.portal import Portal, greyling

ROOT = Path(__file__).parents[2]


def refusal(*arguments, **variables):
    result = greyling("serve", *arguments, check=False, **variables)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    return result.stderr


def test_a_second_portal_is_refused_the_folder_and_the_port(portal, tmp_path):
    assert "Another Greyling is serving" in refusal("--data", portal.data, "--port", 0)
    assert "Try another --port" in refusal(
        "--data", tmp_path, "--port", portal.url.rpartition(":")[2]
    )
    assert portal.admin.ok("GET", "/me")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"GREYLING_PUBLIC_URL": "portal.example"}, "GREYLING_PUBLIC_URL"),
        ({"GREYLING_ROLE": "learner"}, "GREYLING_GRPC_TOKEN"),
        ({"GREYLING_SENTENCE_ENCODER": "no/model", "HF_HUB_OFFLINE": "1"}, "no/model"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, variables, cause):
    assert cause in refusal("--data", tmp_path, "--port", 0, **variables)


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


def test_the_demo_runs_from_a_wheel_and_ctrl_c_leaves_nothing_behind(tmp_path):
    portal = Portal(
        tmp_path, "--demo", command=installed_from_a_wheel(tmp_path), HF_HUB_OFFLINE="1"
    )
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
