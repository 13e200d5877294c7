"""Routes for long work. Each job has its own process: it never blocks typing, and stops at once."""

from __future__ import annotations

import multiprocessing
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field

from keyforge_rules._processes import become_worker
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.reading import read_ahead
from keyforge_rules.catalog.similarity import comparable_cards, similar
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.ratings.cards import balance
from keyforge_rules.simulation.ratings.decks import rate
from keyforge_rules.simulation.running import simulate
from keyforge_rules.web.cards import face_of
from keyforge_rules.web.decks import DeckText, deck_in
from keyforge_rules.web.workspace import Draft, Served, Workspace

router = APIRouter(tags=["jobs"])

MOST_RUNNING, MOST_KEPT, MOST_GAMES = 4, 32, 20_000
_SIMILAR_SHOWN = 6
Progress = Callable[[int, int], None]


class _Games(Draft):
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 200
    seed: int = 0


class Similar(Draft):
    """Find the cards nearest to one. The result is `{"cards": [{"card", "similarity"}]}`."""

    kind: Literal["similar"]
    card: str = Field(description="An id or title.")

    def run(self, library: Library, progress: Progress) -> dict[str, Any]:
        card = library[self.card]
        read_ahead(comparable_cards(library), 1, progress)
        found = similar(card, library, most=_SIMILAR_SHOWN)
        return {
            "cards": [{"card": face_of(one.card).model_dump(), "similarity": one.similarity} for one in found]
        }


class Balance(_Games):
    """Value a card. The result is that of `keyforge-rules balance --json`."""

    kind: Literal["balance"]
    card: str = Field(description="An id or title.")

    def run(self, library: Library, progress: Progress) -> dict[str, Any]:
        return balance(
            library[self.card], library, games=self.games, seed=self.seed, progress=progress
        ).to_data()


class Rate(_Games):
    """Rate a deck against random ones. The result is that of `keyforge-rules rate --json`."""

    kind: Literal["rate"]
    deck: DeckText

    def run(self, library: Library, progress: Progress) -> dict[str, Any]:
        decks = [deck_in(self.deck, library)]
        return rate(decks, library, games=self.games, seed=self.seed, progress=progress).to_data()


class Match(_Games):
    """Play two decks against each other. The result is that of `keyforge-rules simulate --json`."""

    kind: Literal["match"]
    decks: tuple[DeckText, DeckText]

    def run(self, library: Library, progress: Progress) -> dict[str, Any]:
        deck, other = (deck_in(text, library) for text in self.decks)
        result = simulate(
            deck, other, games=self.games, seed=self.seed, progress=lambda done: progress(done, self.games)
        )
        return result.to_data()


Work = Annotated[Similar | Balance | Rate | Match, Field(discriminator="kind")]


class Job(BaseModel):
    """How far a job has got. It is over once it has a `result` or an `error`."""

    id: str
    done: int = 0
    total: int = 0
    result: dict[str, Any] | None = None
    error: str | None = None


class _Worker:
    """A job's process, and a thread that listens to it."""

    def __init__(self, work: Work, workspace: Workspace) -> None:
        self.job = Job(id=secrets.token_urlsafe(9))
        processes = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
        inbox, outbox = processes.Pipe(duplex=False)
        self._process = processes.Process(target=_work, args=(work, workspace, outbox), daemon=True)
        self._process.start()
        outbox.close()
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self.job.result is None and self.job.error is None

    def stop(self) -> None:
        self._process.terminate()

    def _listen(self, inbox: Connection) -> None:
        with inbox, suppress(EOFError, OSError):
            while True:
                self.job = self.job.model_copy(update=inbox.recv())
        self._process.join()
        if self.is_running:
            self.job.error = "The work was stopped before it was done."


def _work(work: Work, workspace: Workspace, outbox: Connection) -> None:
    become_worker()
    try:
        result = work.run(
            workspace.library(work), lambda done, total: outbox.send({"done": done, "total": total})
        )
    except KeyForgeError as error:
        outbox.send({"error": str(error)})
    else:
        outbox.send({"result": result})


class Jobs:
    """The jobs that are running, and the latest that have finished."""

    def __init__(self) -> None:
        self._workers: dict[str, _Worker] = {}
        self._lock = threading.Lock()

    def start(self, work: Work, workspace: Workspace) -> Job:
        with self._lock:
            finished = [key for key, worker in self._workers.items() if not worker.is_running]
            if len(self._workers) - len(finished) >= MOST_RUNNING:
                raise HTTPException(
                    429, f"{MOST_RUNNING} jobs are running already. Wait for one, or cancel it."
                )
            for key in finished[:-MOST_KEPT]:
                del self._workers[key]
            worker = _Worker(work, workspace)
            self._workers[worker.job.id] = worker
        return worker.job

    def find(self, key: str) -> Job:
        if worker := self._workers.get(key):
            return worker.job
        raise HTTPException(404, "There is no such job; it may have been cancelled.")

    def cancel(self, key: str) -> None:
        with self._lock:
            if worker := self._workers.pop(key, None):
                worker.stop()

    def cancel_all(self) -> None:
        for key in list(self._workers):
            self.cancel(key)


def _jobs_of(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


_Jobs = Annotated[Jobs, Depends(_jobs_of)]


@router.post("/jobs")
def start_job(work: Work, jobs: _Jobs, workspace: Served) -> Job:
    """Start a job. At most four run at once."""
    workspace.library(work)  # a faulty set is refused here, as by any other route
    return jobs.start(work, workspace)


@router.get("/jobs/{key}")
def watch_job(key: str, jobs: _Jobs) -> Job:
    """A job's progress, and in the end its result."""
    return jobs.find(key)


@router.delete("/jobs/{key}", status_code=204)
def cancel_job(key: str, jobs: _Jobs) -> None:
    """Stop a job, and forget it."""
    jobs.cancel(key)
