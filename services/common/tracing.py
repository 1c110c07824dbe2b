"""One id follows a request through the calls, events and jobs that it causes, and into the logs."""

from contextvars import ContextVar

TRACE_HEADER = "x-request-id"

trace_id: ContextVar[str] = ContextVar("trace_id", default="")
