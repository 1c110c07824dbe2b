"""The entity service's jobs."""

from dataclasses import dataclass

from ...common.jobs import Job


@dataclass(frozen=True)
class _NerJob(Job):
    service = "ner"


@dataclass(frozen=True)
class Prepare(_NerJob):
    """Load or train the starter model, so that the first upload need not wait for it."""


@dataclass(frozen=True)
class Enrol(_NerJob):
    """Take on these documents; or all, in a collection that had no entities until now."""

    document_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sweep(_NerJob):
    """Tag some of the stale documents, and come again."""


@dataclass(frozen=True)
class TagDocument(_NerJob):
    document_id: str


@dataclass(frozen=True)
class Refresh(_NerJob):
    """Lay people's work anew over what the machine found in a document."""

    document_id: str


@dataclass(frozen=True)
class Relink(_NerJob):
    """Refresh the documents, from this id on, that mention a name or an entity."""

    name_id: str = ""
    entity_id: str = ""
    document_id: str = ""  # if given, only that one
    after: str = ""


@dataclass(frozen=True)
class Spread(_NerJob):
    """Refresh the documents, from this id on, that hold the words of an answer's rules."""

    answer_id: str
    after: str = ""


@dataclass(frozen=True)
class Ask(_NerJob):
    document_id: str  # empty for the collection's queue
    condition: str


@dataclass(frozen=True)
class Retrain(_NerJob):
    condition: str
