"""What can go wrong around a portal gets a clear message, and loses nothing."""

import re
import shlex
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from safetensors.numpy import load
from transformers import BertConfig, BertModel, BertTokenizer

from greyling.common.errors import DISK_FULL
from tests.ner.serving.papers import REPORT, add, correct, types_of
from tests.portal import GREYLING, Portal, eventually, greyling
from tests.records import records
from tests.reviews import FEW, IRRELEVANT, RELEVANT, Review

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
RECORDS = 2000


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
        ({"GREYLING_WORD_ENCODER": str(Path(__file__).parent)}, "There is no model at"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, variables, cause):
    assert cause in refusal("--data", tmp_path, "--port", 0, **variables)


def test_a_model_that_cannot_be_downloaded_is_named(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "HF_HUB_OFFLINE": "0"}
        message = refusal("--data", tmp_path, "--port", 0, HF_HUB_CACHE=str(tmp_path), **hub)
    assert re.search(r"model \S+/\S+ .* could not be downloaded .*Connection refused", message)


def test_data_from_a_newer_version_is_refused_and_left_as_it_is(database, tmp_path):
    with database.write() as tx:
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    stored = (tmp_path / "greyling.sqlite").read_bytes()
    assert "written by a newer Greyling" in refusal("--data", tmp_path, "--port", 0)
    assert (tmp_path / "greyling.sqlite").read_bytes() == stored


@pytest.fixture
def cramped(tmp_path):
    """A portal whose data and temporary files share a small disk that only it has mounted."""
    disk = tmp_path / "data"
    disk.mkdir()
    # The model that tells languages unpacks to a temporary file of 65 MiB.
    mount = f"mount -t tmpfs -o size=160m disk {shlex.quote(str(disk))}"
    if subprocess.run(f"{shlex.join(OWN_MOUNTS)} {mount}", shell=True).returncode:
        pytest.skip("this system lets nobody mount a disk of their own")
    command = tmp_path / "greyling"
    mounted = shlex.join([*OWN_MOUNTS, "sh", "-c", f'{mount} && exec "$0" "$@"', GREYLING])
    command.write_text(f'#!/bin/sh\nexec {mounted} "$@"\n')
    command.chmod(0o700)
    # By way of its working folder, since the path of a socket must be short.
    portal = Portal(tmp_path, command=command, TMPDIR="/proc/self/cwd/data")
    yield portal
    portal.stop()


def fill(ballast):
    with suppress(OSError), ballast.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**20))


def test_a_full_disk_is_named_and_work_goes_on_once_there_is_room(cramped):
    admin, ballast = cramped.admin, Path(f"/proc/{cramped.process.pid}/cwd/data/ballast")
    review = Review.of(admin)
    uploads, decisions = f"/collections/{review.collection}/documents", f"{review.path}/decisions"
    decision = {"document_id": review.next()["id"], "decision": "maybe", "note": "0"}
    admin.ok("POST", decisions, decision)
    admin.ok("POST", uploads, files={"file": ("export.csv", records(RECORDS))})

    def import_is_stuck():
        fill(ballast)
        return "disk is full" in cramped.log.read_text()

    def refused(method, path, **options):
        fill(ballast)
        return admin.request(method, path, **options).json().get("detail")

    eventually(import_is_stuck, pause=0.01)
    assert refused("POST", uploads, files={"file": ("large.txt", "pit " * 2**22)}) == DISK_FULL
    assert refused("POST", uploads, files={"file": ("small.txt", "pit " * 2**16)}) == DISK_FULL
    for tried in range(1, 200):  # SQLite's files may have room for a few more
        if cause := refused("POST", decisions, json=decision | {"note": f"{tried} " * 400}):
            break
    assert cause == DISK_FULL
    assert refused("GET", f"{review.path}/export") == DISK_FULL
    assert admin.ok("GET", "/search")["total"]

    ballast.unlink()
    admin.settle(review.collection, "ingest", "search")
    assert admin.ok("GET", "/search")["total"] == len(FEW) + RECORDS
    notes = [made["note"] for entry in admin.items(decisions) for made in entry["decisions"]]
    assert [int(note.split()[0]) for note in notes] == [tried - 1]
    admin.ok("POST", decisions, decision)
    assert "Traceback" not in cramped.log.read_text()


def tiny_encoder(folder, width):
    """Untrained, and of a width of its own, so that mixing two encoders' vectors would fail."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({*REPORT.lower().split()})]
    BertTokenizer({piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": width, "intermediate_size": width, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=8, **sizes)).save_pretrained(
        folder
    )
    return {"GREYLING_SENTENCE_ENCODER": str(folder), "GREYLING_WORD_ENCODER": str(folder)}


def test_a_changed_encoder_replaces_what_the_old_one_made_and_keeps_peoples_work(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    portal = Portal(tmp_path, **tiny_encoder(old, 16))
    try:
        review = Review.of(portal.admin, RELEVANT + IRRELEVANT, method="hbm-certainty")
        collection = portal.admin.new_collection(entities="archaeology")
        report = add(portal.admin, collection)
        correct(portal.admin, report, 3, {"Zorvath": "site"})
        portal.admin.ok("POST", f"/collections/{collection}/models")
        review.screen(30)
        portal.admin.settle(collection, "ner")
        review.settle()
        [hbm] = portal.data.glob("**/hbm-team")
        old_weights = hbm.read_bytes()
        portal.stop()

        shutil.rmtree(old)
        portal = Portal(tmp_path, **tiny_encoder(new, 32))
        review = review.as_(portal.admin)
        review.settle()
        shards = portal.data.glob(f"**/learner/{review.collection}/vectors/*/*")
        widths = [part.shape[1] for shard in shards for part in load(shard.read_bytes()).values()]
        assert widths == [32] * len(RELEVANT + IRRELEVANT)
        assert hbm.read_bytes() != old_weights
        assert len(review.screen()) == 2

        portal.admin.settle(collection, "ner")
        models = portal.admin.ok("GET", f"/collections/{collection}/models")
        assert [model["encoder"] for model in models["items"]] == [str(old), str(new)]
        assert models["live_version"] == 2
        assert types_of(portal.admin, report, "Zorvath")[0] == "site"
    finally:
        portal.stop()


def embedder_of(portal):
    def listens(process):
        with suppress(psutil.NoSuchProcess):
            return any(each.laddr.endswith("/embedder") for each in process.net_connections("unix"))

    children = psutil.Process(portal.process.pid).children
    return eventually(lambda: next(filter(listens, children()), None))


def test_an_embedder_that_dies_is_replaced_and_none_outlives_the_portal(tmp_path):
    portal = Portal(tmp_path)
    try:
        (first := embedder_of(portal)).kill()
        eventually(lambda: embedder_of(portal) != first)
        eventually(lambda: portal.admin.get(f"{portal.url}/readyz").is_success)
        second = embedder_of(portal)
    finally:
        portal.stop(signal.SIGKILL)
    assert "The embedder is started again" in portal.log.read_text()
    eventually(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE, 30)
