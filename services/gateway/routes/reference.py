"""The API's own reference: its OpenAPI document, and a page to try it on."""

from typing import Any

from fastapi import Request
from pydantic import BaseModel

from ..access import SignedIn
from ..pages import pages
from ..routing import router

api = router("reference")
site = pages(("/docs", "reference.html", SignedIn))


class Problem(BaseModel):
    type: str
    title: str
    status: int
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "An RFC 9457 problem document, whose `detail` names the cause.",
        "content": {"application/problem+json": {"schema": Problem.model_json_schema()}},
    }
}


@site.get("/openapi.json")
@api.get("/openapi.json")
def get_openapi(request: Request, _: SignedIn) -> dict[str, Any]:
    """This document."""
    document: dict[str, Any] = request.app.openapi()
    schemes = {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    return document | {"components": document["components"] | schemes, "security": [{"token": []}]}
