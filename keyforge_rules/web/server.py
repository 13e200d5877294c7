"""The application, and running it on this machine's loopback address."""

from __future__ import annotations

import logging
import mimetypes
import os
import socket
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from keyforge_rules.errors import FileError, KeyForgeError
from keyforge_rules.web import cards, decks, files, jobs, table
from keyforge_rules.web.guard import error_reply, guard
from keyforge_rules.web.workspace import DRAFT_NAME, Workspace

_MOST_CONNECTIONS = 100


class Failure(BaseModel):
    """Why a request failed, in words for the user."""

    error: str


def application(workspace: Workspace) -> FastAPI:
    """The page and its API."""
    app = FastAPI(
        title="keyforge-rules workbench",
        version="1",
        description="Check, draw and play KeyForge cards. A later release may add routes and fields.",
        docs_url=None,  # these two pages load scripts from the network
        redoc_url=None,
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.workspace, app.state.jobs = workspace, jobs.Jobs()
    for part in (files, cards, table, decks, jobs):
        app.include_router(part.router, prefix="/api", responses={"4XX": {"model": Failure}})
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    for kind in (KeyForgeError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explained)
    app.middleware("http")(_own_faults)
    app.middleware("http")(guard)
    return app


def listening_socket(port: int) -> socket.socket:
    """A socket that only this machine can reach."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise KeyForgeError(f"cannot listen on port {port}: {cause}. Give another with --port") from None


def serve(workspace: Workspace, listener: socket.socket) -> None:
    """Answer requests until Ctrl-C."""
    threading.Thread(target=cards.warm_up, args=(workspace,), daemon=True).start()
    config = uvicorn.Config(
        application(workspace),
        log_level="warning",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.jobs.cancel_all()


def _explained(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return error_reply(error.status_code, error.detail)
        case RequestValidationError():
            fault = error.errors()[0]
            return error_reply(422, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}")
        case FileError() if error.path == DRAFT_NAME:  # its lines are none that the user has seen
            return error_reply(422, f"In the set: {error.cause}")
    return error_reply(422, str(error))


async def _own_faults(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    try:
        return await go_on(request)
    except Exception as error:
        logging.getLogger("uvicorn.error").exception("%s failed", request.url.path)
        return error_reply(500, f"keyforge-rules itself failed: {error!r:.300}. Please report this.")
