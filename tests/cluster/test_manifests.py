import os
import re
import secrets
import subprocess
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import pytest
import yaml

from greyling.cli.settings import Settings
from tests.cluster.kubernetes import DEPLOY, api_server, rendered
from tests.cluster.programs import installed, running
from tests.cluster.servers import new_database
from tests.portal import GREYLING, eventually

FOLDERS = ["overlays/cpu", "overlays/gpu", "example"]
CUSTOM = {"RayService", "Kafka", "KafkaNodePool", "Elasticsearch"}


@pytest.fixture(scope="module")
def kubectl():
    with api_server() as kubectl:
        namespace = of_kind("Namespace", rendered("base"))
        kubectl("apply", "-f", "-", objects=namespace).check_returncode()
        yield kubectl


def of_kind(kind, objects):
    return [each for each in objects if each["kind"] == kind]


def objections(kubectl, objects):
    # Pod security only warns of a bad Deployment. It is its pods that would be refused.
    tried = kubectl("apply", "--dry-run=server", "--warnings-as-errors", "-f", "-", objects=objects)
    assert bool(tried.returncode) == bool(tried.stderr)
    return tried.stderr


def ray_pods(objects):
    """Pod security does not look inside a custom resource."""
    for service in of_kind("RayService", objects):
        cluster = service["spec"]["rayClusterConfig"]
        for group in [cluster["headGroupSpec"], *cluster["workerGroupSpecs"]]:
            metadata = {"name": group.get("groupName", "head"), "namespace": "greyling"}
            spec = group["template"]["spec"]
            yield {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_api_server_accepts_it_under_restricted_pod_security(kubectl, folder):
    objects = rendered(folder)
    built_in = [each for each in objects if each["kind"] not in CUSTOM]
    assert not objections(kubectl, [*built_in, *ray_pods(objects)])
    assert not of_kind("Secret", objects)


def test_it_would_refuse_a_role_that_may_run_as_root(kubectl):
    role, *_ = of_kind("Deployment", rendered("overlays/cpu"))
    del role["spec"]["template"]["spec"]["securityContext"]["runAsNonRoot"]
    assert "runAsNonRoot" in objections(kubectl, [role])


def test_the_custom_resources_fit_their_operators_schemas(corpus, kubectl):
    kubectl("apply", "--server-side", "-f", corpus / "crds").check_returncode()
    kubectl("wait", "--for=condition=Established", "--timeout=5m", "crd", "--all")
    custom = [each for each in rendered("example") if each["kind"] in CUSTOM]
    assert {each["kind"] for each in custom} == CUSTOM
    assert not objections(kubectl, custom)

    custom[0]["spec"]["misspelt"] = True
    assert "misspelt" in objections(kubectl, custom[:1])


def test_compose_accepts_its_files_once_it_has_the_secrets():
    compose = [installed("docker-compose") / "bin" / "docker-compose", "--env-file", os.devnull]
    command = [*compose, "-f", "compose.yaml", "-f", "compose.gpu.yaml", "config"]
    given = {"GREYLING_GRPC_TOKEN": "token", "POSTGRES_PASSWORD": "password"}

    services = yaml.safe_load(subprocess.check_output(command, cwd=DEPLOY, env=given))["services"]

    assert [name for name, service in services.items() if "ports" in service] == ["gateway"]
    assert (
        ".env" in subprocess.run(command, cwd=DEPLOY, env={}, capture_output=True).stderr.decode()
    )


def test_every_variable_that_is_named_is_a_setting():
    text = "".join(path.read_text() for path in [*DEPLOY.rglob("*.yaml"), DEPLOY / "Dockerfile"])
    named = {name.lower() for name in re.findall(r"GREYLING_(\w+)", text)}
    assert "blob_url" in named
    assert named <= Settings.model_fields.keys()


def container_of(workload):
    [container] = workload["spec"]["template"]["spec"]["containers"]
    return container


def variables_of(container, objects, secret):
    config = {each["metadata"]["name"]: each["data"] for each in of_kind("ConfigMap", objects)}
    variables = {}
    for source in container["envFrom"]:
        variables |= config[source["configMapRef"]["name"]] if "configMapRef" in source else secret
    return variables | {each["name"]: each["value"] for each in container.get("env", [])}


def grpc_targets(objects, addresses):
    """What the cluster's DNS would make of each default address, by the services' selectors."""
    targets = {}
    for service in of_kind("Service", objects):
        name, [port] = service["metadata"]["name"], service["spec"]["ports"]
        if port["name"] == "grpc":
            assert (
                Settings.model_fields[f"{name}_address"].default == f"dns:///{name}:{port['port']}"
            )
            [selected] = [
                addresses[role["metadata"]["name"]]
                for role in of_kind("Deployment", objects)
                if service["spec"]["selector"].items()
                <= role["spec"]["template"]["metadata"]["labels"].items()
            ]
            targets[f"GREYLING_{name.upper()}_ADDRESS"] = f"ipv4:{selected}:{port['port']}"
    return targets


def probe(container, address, kind):
    request = container[kind]["httpGet"]
    [port] = [p["containerPort"] for p in container["ports"] if p["name"] == request["port"]]
    with suppress(httpx.TransportError):
        reply = httpx.get(f"http://{address}:{port}{request['path']}", timeout=30, trust_env=False)
        return reply.is_success and reply.json()["status"] == "ok"


def test_each_role_starts_as_its_manifest_says_and_answers_its_probes(
    tmp_path, postgresql, broker, object_store, search_server
):
    objects = rendered("overlays/cpu")
    roles = {
        role["metadata"]["name"]: container_of(role) for role in of_kind("Deployment", objects)
    }
    addresses = {name: f"127.0.7.{number}" for number, name in enumerate(roles, 1)}  # as pods have
    secret = {
        "GREYLING_GRPC_TOKEN": secrets.token_hex(),
        "GREYLING_DATABASE_URL": new_database(postgresql),
    }
    site = grpc_targets(objects, addresses) | {
        "GREYLING_BLOB_URL": object_store.url,
        "GREYLING_KAFKA_SERVERS": broker.url,
        "GREYLING_KAFKA_PREFIX": f"test-{secrets.token_hex(4)}.",
        "GREYLING_ELASTICSEARCH_URL": search_server.url,
        "GREYLING_ELASTICSEARCH_INDEX": f"test-{secrets.token_hex(4)}",
    }

    def environment(container, address):
        variables = variables_of(container, objects, secret)
        assert variables["GREYLING_HOST"] == "0.0.0.0"
        own = {"GREYLING_HOST": address, "GREYLING_DATA": str(tmp_path / address)}
        return os.environ | variables | site | own

    [job] = map(container_of, of_kind("Job", objects))
    subprocess.run([GREYLING, *job["args"]], env=environment(job, "127.0.0.1"), check=True)
    with ExitStack() as stack:
        for name, container in roles.items():
            (folder := tmp_path / name).mkdir()
            stack.enter_context(
                running(
                    [GREYLING, *container["args"]],
                    folder,
                    partial(probe, container, addresses[name], "startupProbe"),
                    env=environment(container, addresses[name]),
                )
            )

        assert len(roles) == 6
        for name, container in roles.items():
            # The gateway says "ok" only once it has reached all the others.
            eventually(partial(probe, container, addresses[name], "readinessProbe"))
            assert probe(container, addresses[name], "livenessProbe")
