"""Runs one service: its gRPC server, its subscription to events and its job threads."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server

from greyling_proto.v1.common_pb2_grpc import add_OperationsServicer_to_server

from .database import Database
from .events import HandleEvent, Subscription
from .loops import Loop
from .operations import Health, Operations
from .rpc import ErrorsAsStatuses
from .service import Service
from .workers import Workers

_CALL_THREADS = 32


class Host:
    def __init__(self, name: str, service: Service, database: Database) -> None:
        self._service = service
        self._loops: list[Loop] = []
        self._workers: Workers | None = None
        if service.events or service.jobs:
            subscription = Subscription(database, name, service.events)
            handlers = {HandleEvent: subscription.handle_again, **service.jobs}
            self._workers = Workers(database, name, handlers, service.job_threads)
            self._loops = [subscription.loop, *self._workers.loops]

        threads = ThreadPoolExecutor(_CALL_THREADS, thread_name_prefix=name)
        self._server = grpc.server(threads, interceptors=[ErrorsAsStatuses()])
        service.add_servicer(self._server)
        add_HealthServicer_to_server(Health(self._loops), self._server)
        add_OperationsServicer_to_server(Operations(database, name), self._server)

    def listen(self, address: str) -> None:
        self._server.add_insecure_port(address)
        self._server.start()

    def start_work(self) -> None:
        for loop in self._loops:
            loop.start()

    def stop_work(self) -> None:
        """Takes on nothing new. A job that is cut short runs again at the next start."""
        if self._workers:
            self._workers.stopping = True
        for loop in self._loops:
            loop.stop()

    def close(self) -> None:
        self._server.stop(grace=1).wait()
        self._service.close()
        for loop in self._loops:
            if loop.is_alive():
                loop.join(timeout=0.2)
