from fastapi import APIRouter

from ...access import Anyone, Public
from ...pages import pages
from . import basemap, documents, entities

api = APIRouter()
for module in (documents, entities, basemap):
    api.include_router(module.api)

site = pages(
    ("/search", "search/explore.html", Anyone),
    ("/collections/{collection_id}/search", "search/explore.html", Public),
    ("/entities/{entity:path}", "search/entity.html", Anyone),
    ("/collections/{collection_id}/entities/{entity:path}", "search/entity.html", Public),
)
