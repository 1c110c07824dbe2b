"""Runs one service: its gRPC server, its subscription to events and its job threads."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server

from greyling_proto.v1.common_pb2_grpc import add_OperationsServicer_to_server

from . import metrics
from .database import Database
from .errors import Unavailable
from .loops import Loop
from .operations import Health, Operations
from .rpc import Gate, Security
from .service import Service
from .subscriptions import HandleEvent, Subscription, Transport
from .workers import JobHandlers, Workers

_CALL_THREADS = 32
# A caller looks for new replicas only when a connection ends, so none lasts long.
_SERVER_OPTIONS = [("grpc.max_connection_age_ms", 300_000), ("grpc.so_reuseport", 0)]


class Host:
    """As it is, it hosts a service that keeps no state. `attach` gives it events and jobs."""

    def __init__(self, name: str, service: Service, security: Security) -> None:
        self._name = name
        self._service = service
        self._security = security
        self._loops: list[Loop] = []
        self._workers: Workers | None = None
        self.health = Health()

        threads = ThreadPoolExecutor(_CALL_THREADS, thread_name_prefix=name)
        self._server = grpc.server(threads, interceptors=[Gate(security)], options=_SERVER_OPTIONS)
        service.add_servicer(self._server)
        add_HealthServicer_to_server(self.health, self._server)

    def attach(self, database: Database, transport: Transport) -> None:
        subscription = Subscription(database, self._name, self._service.events)
        handlers: JobHandlers = {HandleEvent: subscription.handle_again, **self._service.jobs}
        self._workers = Workers(
            database, self._name, handlers, self._service.job_threads, self._service.gives_way_to
        )
        self._loops = [*transport(subscription), *self._workers.loops]
        # Not the transport's threads: while a broker is down, calls are still served.
        self.health.vital = self._workers.loops
        operations = Operations(database, self._name)
        add_OperationsServicer_to_server(operations, self._server)
        operations.report_metrics()
        if self._service.model_age:
            metrics.report(metrics.MODEL_AGE, self._name, self._service.model_age)

    def listen(self, address: str) -> None:
        try:
            if self._security.authority:
                identity = (self._security.key, self._security.certificate)
                self._server.add_secure_port(address, grpc.ssl_server_credentials([identity]))
            else:
                self._server.add_insecure_port(address)
        except RuntimeError:
            raise Unavailable(f"Can't serve gRPC on {address}. Is the port in use?") from None
        self._server.start()

    def start_work(self) -> None:
        for loop in self._loops:
            loop.start()

    def stop_work(self) -> None:
        """Takes on no new event or job."""
        if self._workers:
            self._workers.stop()
        for loop in self._loops:
            loop.stop()

    def close(self, grace: float) -> None:
        """Gives calls and jobs `grace` seconds to finish. A job that is cut short runs again."""
        deadline = time.monotonic() + grace
        self._server.stop(grace).wait()
        for loop in self._loops:
            if loop.is_alive():
                loop.join(max(0, deadline - time.monotonic()))
        if self._workers:
            with suppress(Unavailable):
                self._workers.hand_over()
        self._service.close()
