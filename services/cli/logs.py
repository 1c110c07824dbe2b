"""Log lines: plain for a terminal, JSON for a collector. Each carries its request's id."""

import logging

from pythonjsonlogger.json import JsonFormatter

from ..common.tracing import trace_id
from .settings import Settings


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_request_id)
    if (settings.log_format or ("json" if settings.role else "text")) == "json":
        fields = "%(levelname)s %(name)s %(message)s %(request_id)s"
        handler.setFormatter(
            JsonFormatter(fields, timestamp=True, static_fields={"role": settings.role})
        )
    else:
        handler.setFormatter(
            logging.Formatter("%(asctime)s %(levelname)s %(name)s %(request_id)s: %(message)s")
        )
    logging.basicConfig(handlers=[handler])
    logging.getLogger("kafka.net.selector").setLevel("ERROR")  # it warns whenever the CPU is busy
    logging.getLogger("greyling").setLevel(settings.log_level.upper())


def _add_request_id(record: logging.LogRecord) -> bool:
    record.request_id = trace_id.get()
    return True
