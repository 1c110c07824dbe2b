"""The search service's jobs. Those that concern the whole index have no collection."""

from dataclasses import dataclass

from ..common import jobs


@dataclass(frozen=True)
class SearchJob(jobs.Job):
    service = "search"


@dataclass(frozen=True)
class Refresh(SearchJob):
    document_ids: tuple[str, ...]


class RefreshDocuments(Refresh):
    """Their text, mentions and decisions; or their removal, if they are gone."""


class RefreshMentions(Refresh):
    pass


class RefreshDecisions(Refresh):
    pass


class Refill(Refresh):
    """As `RefreshDocuments`, but a rebuild waits for it."""


class RefillCollection(SearchJob):
    pass


class CheckIndex(SearchJob):
    pass


class BeginRebuild(SearchJob):
    pass


class FinishRebuild(SearchJob):
    pass


class Purge(SearchJob):
    pass
