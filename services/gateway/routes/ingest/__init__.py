from fastapi import APIRouter

from ...access import Owner, Viewer
from ...pages import pages
from . import collections, documents, duplicates, sources

api = APIRouter()
for module in (collections, sources, documents, duplicates):
    api.include_router(module.api)

site = pages(
    ("/collections/{collection_id}", "ingest/documents.html", Viewer),
    ("/collections/{collection_id}/imports", "ingest/imports.html", Viewer),
    ("/collections/{collection_id}/duplicates", "ingest/duplicates.html", Viewer),
    ("/collections/{collection_id}/manage", "ingest/manage.html", Owner),
)
