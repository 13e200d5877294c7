"""What keeps other sites from driving the workbench, and requests from growing without end."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_BYTES = 10_000_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def error_reply(status: int, message: str) -> JSONResponse:
    """The reply to any request that fails."""
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


async def guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    """Answer the request, unless it is to be refused."""
    response = _refusal(request) or await go_on(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(request: Request) -> Response | None:
    headers = request.headers
    host = headers.get("host", "").lower()
    # Another name for this address is a site that has pointed its own name here.
    if host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        return error_reply(403, "The workbench answers only as 127.0.0.1 or localhost.")
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.url.path != "/"
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return error_reply(403, "The workbench takes no requests from other sites.")
    if "transfer-encoding" in headers:
        return error_reply(411, "A request must state its Content-Length.")
    if int(headers.get("content-length", 0)) > MOST_BYTES:
        return error_reply(413, f"This is over the limit of {MOST_BYTES // 1_000_000} MB for a request.")
    return None
