"""The front page."""

from fastapi import Request, Response

from ..access import Anyone
from ..accounts import members
from ..context import Context
from ..pages import pages, render

site = pages()


@site.get("/")
def show_home(caller: Anyone, gateway: Context, request: Request) -> Response:
    with gateway.database.read() as tx:
        members.readable(tx, caller)  # where nothing is published, a visitor has to sign in
    return render(request, "home.html")
