"""What this process tells Prometheus."""

from collections.abc import Callable

from prometheus_client import Gauge, Histogram

from .errors import Unavailable

_QUICK = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

REQUEST_SECONDS = Histogram(
    "greyling_request_seconds",
    "Time to answer an HTTP request.",
    ["route", "status"],
    buckets=_QUICK,
)
CALL_SECONDS = Histogram(
    "greyling_call_seconds", "Time to answer a gRPC call.", ["method", "status"], buckets=_QUICK
)
JOB_SECONDS = Histogram(
    "greyling_job_seconds",
    "Time to run a job.",
    ["service", "kind"],
    buckets=(0.1, 1, 5, 30, 120, 600, 3600),
)
EVENT_LAG = Gauge(
    "greyling_event_lag_seconds", "Age of the oldest event not yet handled.", ["service"]
)
JOB_LAG = Gauge("greyling_job_lag_seconds", "How long the oldest due job has waited.", ["service"])
PARKED_JOBS = Gauge("greyling_parked_jobs", "Jobs and events that wait for an admin.", ["service"])
MODEL_AGE = Gauge(
    "greyling_model_age_seconds", "Age of the most recently trained model.", ["service"]
)


def report(gauge: Gauge, service: str, measure: Callable[[], float | None]) -> None:
    """Has the gauge measured at each scrape. What can't be measured is reported as NaN."""

    def value() -> float:
        try:
            measured = measure()
        except Unavailable:
            measured = None
        return float("nan") if measured is None else measured

    gauge.labels(service).set_function(value)
