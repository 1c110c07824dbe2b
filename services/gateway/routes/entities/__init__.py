"""Mentions, questions, links, and how a collection is tagged."""

from fastapi import APIRouter

from ...access import Contributor, Owner, Public
from ...pages import pages
from . import files, links, models, questions, setup

api = APIRouter()
for module in (questions, links, setup, files, models):
    api.include_router(module.api)

site = pages(
    ("/documents/{document_id}", "entities/reader.html", Public),
    ("/documents/{document_id}/questions", "entities/questions.html", Contributor),
    ("/collections/{collection_id}/questions", "entities/questions.html", Contributor),
    ("/collections/{collection_id}/sites", "entities/sites.html", Contributor),
    ("/collections/{collection_id}/entities", "entities/setup.html", Owner),
)
