"""A page is a template that lays it out, and a script that fills it in from the REST API."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.templating import Jinja2Templates

from .accounts.callers import Caller
from .context import gateway_of
from .messages import as_dict
from .routing import Route

_templates = Jinja2Templates(Path(__file__).with_name("templates"))


def pages(*table: tuple[str, str, Any]) -> APIRouter:
    """Routes for pages, each given as its path, its template and its access rule."""
    routes = APIRouter(route_class=Route, include_in_schema=False)
    for path, template, rule in table:
        _add(routes, path, template, rule)
    return routes


def _add(routes: APIRouter, path: str, template: str, rule: Any) -> None:
    @routes.get(path, name=template)
    def page(request: Request, _: rule) -> Response:
        access = getattr(request.state, "access", None)
        if access is None:
            return render(request, template)
        collection = jsonable_encoder(
            as_dict(gateway_of(request).peers.collection(access.collection_id))
        )
        return render(request, template, access=access, collection=collection)


def render(request: Request, template: str, status: int = 200, **values: object) -> Response:
    caller = getattr(request.state, "caller", Caller())
    values |= {"caller": caller, "settings": gateway_of(request).settings}
    return _templates.TemplateResponse(request, template, values, status)
