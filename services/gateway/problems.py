"""Errors as RFC 9457 problem documents, or as a page for someone who asked for a page."""

from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from ..common import errors
from .pages import render

_STATUS: dict[type[Exception], int] = {
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.TooFrequent: 429,
    errors.Unavailable: 503,
    errors.GreylingError: 500,
}


def explain_errors(app: FastAPI) -> None:
    for kind in (errors.GreylingError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _respond)
    app.add_exception_handler(OSError, _respond_if_disk_is_full)


def _respond_if_disk_is_full(request: Request, error: Exception) -> Response:
    if not errors.is_disk_full(error):
        raise error  # so that it is logged
    return _respond(request, error)


def problem(status: int, detail: str) -> Response:
    return JSONResponse(
        {
            "type": "about:blank",
            "title": HTTPStatus(status).phrase,
            "status": status,
            "detail": detail,
        },
        status,
        headers={"WWW-Authenticate": "Bearer"} if status == 401 else None,
        media_type="application/problem+json",
    )


def _respond(request: Request, error: Exception) -> Response:
    status, detail = _explain(error)
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        response = problem(status, detail)
        response.headers.update(getattr(error, "headers", None) or {})
        return response
    if status == 401:
        here = f"{request.url.path}?{request.url.query}".rstrip("?")
        return RedirectResponse(f"/sign-in?{urlencode({'next': here})}", 303)
    return render(request, "error.html", status, heading=HTTPStatus(status).phrase, detail=detail)


def _explain(error: BaseException) -> tuple[int, str]:
    if errors.is_disk_full(error) or errors.is_disk_full(error.__cause__):
        return 503, errors.DISK_FULL
    if isinstance(error, HTTPException) and isinstance(
        error.__cause__, errors.InvalidInput
    ):  # FastAPI wraps what reading a body raises
        error = error.__cause__
    if isinstance(error, errors.GreylingError):
        return next(_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), str(error)
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        faults = [
            f"{'.'.join(map(str, fault['loc'][1:])) or fault['loc'][0]}: {fault['msg']}"
            for fault in error.errors()[:5]
        ]
        return 422, "; ".join(faults).encode(errors="replace").decode()
    return 500, "Something went wrong. The server's log has more."
