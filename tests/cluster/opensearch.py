"""OpenSearch on loopback, standing in for Elasticsearch, which neither Debian nor conda-forge has.

Set GREYLING_TEST_ELASTICSEARCH_URL to use a real server instead.
"""

import http.client
import os
import re
import subprocess
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tests.cluster.programs import (
    Server,
    free_port,
    installed,
    running,
    scratch_folder,
    unprivileged,
)


@contextmanager
def opensearch():
    if url := os.environ.get("GREYLING_TEST_ELASTICSEARCH_URL"):
        yield Server(url, None)
        return
    port = free_port()
    with (
        scratch_folder() as folder,
        running(_command(folder, port), folder, lambda: _is_up(port)) as process,
        disguised(port) as url,
    ):
        yield Server(url, process)


@contextmanager
def disguised(port):
    """A proxy that lets the official client, which rejects OpenSearch, talk to it unchanged."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: _plain(value) for name, value in self.headers.items()}
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as upstream:
                upstream.request(self.command, self.path, body or None, headers)
                reply = upstream.getresponse()
                content = reply.read()
            self.send_response(reply.status)
            self.send_header("X-Elastic-Product", "Elasticsearch")
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = relay  # noqa: N815

        def handle(self):
            with suppress(ConnectionError):  # either side may be stopped in mid-call
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def _plain(header):
    return re.sub(r"vnd\.elasticsearch\+([\w-]+); *compatible-with=\d+", r"\1", header)


def _command(folder, port):
    prefix, config = installed("opensearch"), folder / "config"
    home = prefix / "libexec" / "opensearch"
    (home / "plugins").mkdir(exist_ok=True)
    subprocess.run(unprivileged("cp", "-rL", home / "config", config), check=True)
    options = config / "jvm.options"
    options.write_text(options.read_text().replace("logs/", f"{folder}/"))
    return unprivileged(
        "env",
        f"OPENSEARCH_JAVA_HOME={prefix}/lib/jvm",
        f"OPENSEARCH_PATH_CONF={config}",
        f"OPENSEARCH_TMPDIR={folder}",
        "OPENSEARCH_JAVA_OPTS=-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
        home / "bin" / "opensearch",
        "-Ediscovery.type=single-node",
        "-Enetwork.host=127.0.0.1",
        f"-Ehttp.port={port}",
        f"-Etransport.port={free_port()}",
        f"-Epath.data={folder}/data",
        f"-Epath.logs={folder}/logs",
        "-Ecluster.routing.allocation.disk.threshold_enabled=false",
    )


def _is_up(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/_cluster/health", trust_env=False).is_success
