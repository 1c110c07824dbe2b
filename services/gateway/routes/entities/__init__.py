"""Mentions, questions, links, and how a collection is tagged."""

from ...access import Contributor, Owner, Public
from ...pages import pages
from ...routing import router
from . import files, links, models, questions, setup

api = router("entities")
for part in (questions, links, setup, files, models):
    api.include_router(part.api)

site = pages(
    ("/documents/{document_id}", "entities/reader.html", Public),
    ("/documents/{document_id}/questions", "entities/questions.html", Contributor),
    ("/collections/{collection_id}/questions", "entities/questions.html", Contributor),
    ("/collections/{collection_id}/sites", "entities/sites.html", Contributor),
    ("/collections/{collection_id}/entities", "entities/setup.html", Owner),
)
