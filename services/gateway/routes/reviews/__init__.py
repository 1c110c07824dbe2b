"""Reviews: setting one up, screening, and taking the results away."""

from fastapi import APIRouter

from ...access import Contributor, Viewer
from ...pages import pages
from . import results, screening, terms

api = APIRouter()
for module in (terms, screening, results):
    api.include_router(module.api)

site = pages(
    ("/collections/{collection_id}/reviews", "reviews/list.html", Viewer),
    ("/reviews/{review_id}", "reviews/screen.html", Viewer),
    ("/reviews/{review_id}/conflicts", "reviews/conflicts.html", Viewer),
    ("/reviews/{review_id}/history", "reviews/history.html", Viewer),
    ("/reviews/{review_id}/report", "reviews/report.html", Viewer),
    ("/reviews/{review_id}/settings", "reviews/settings.html", Contributor),
)
