"""What a service is given, and what it hands back to be run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from .blobs import Blobs
from .database import Database
from .events import EventHandlers
from .lulls import Lulls
from .peers import Peers
from .precedence import Precedence
from .workers import JobHandlers


@dataclass(frozen=True)
class Platform:
    database: Database
    blobs: Blobs
    peers: Peers
    folder: Path  # the data folder, for what a service derives and keeps in files of its own
    is_alone: bool = True  # whether no other replica serves the same collections
    # A large export is first stored and ranked, then indexed and tagged, and last encoded.
    storing: Precedence = field(default_factory=Precedence)
    indexing: Precedence = field(default_factory=Precedence)
    lulls: Lulls = field(default_factory=Lulls)


@dataclass(frozen=True)
class Service:
    add_servicer: Callable[[grpc.Server], None]
    events: EventHandlers = field(default_factory=dict)
    jobs: JobHandlers = field(default_factory=dict)
    job_threads: int = 1
    gives_way_to: Precedence | None = None  # while that is claimed, no bulk job starts
    model_age: Callable[[], float | None] | None = None  # in seconds, of the newest it trained
    close: Callable[[], None] = lambda: None
