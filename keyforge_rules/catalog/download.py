"""One careful HTTP download: time limits, a size limit, retries, and a server's request to wait."""

from __future__ import annotations

import logging
import re
from time import monotonic, sleep

from keyforge_rules.documents.source import MAX_BYTES, TOO_LARGE
from keyforge_rules.errors import FetchError

ATTEMPTS = 4
FIRST_PAUSE = 0.5  # seconds; doubled at each retry
LONGEST_WAIT = 120
SILENCE_LIMIT = 20
TIME_LIMIT = 300

_log = logging.getLogger("keyforge_rules")


class RefusedError(FetchError):
    """The server is there, and will not give this file."""


class _RetryError(Exception):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


def download(url: str) -> bytes:
    """The body at a URL."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return _get(url)
        except _RetryError as error:
            cause, wait = str(error), error.wait
        if wait is not None and wait > LONGEST_WAIT:
            raise FetchError(f"{url}: {cause}; try again in {wait:.0f} seconds")
        if attempt < ATTEMPTS:
            if wait:
                _log.warning("The server asks for a pause; waiting %.0f seconds.", wait)
            sleep(FIRST_PAUSE * 2 ** (attempt - 1) if wait is None else wait)
    raise FetchError(f"{url}: {cause} (tried {ATTEMPTS} times)")


def _get(url: str) -> bytes:
    import httpx

    deadline = monotonic() + TIME_LIMIT
    body = bytearray()
    headers = {"User-Agent": "keyforge-rules", "Accept-Language": "en-us"}
    try:
        with httpx.stream("GET", url, headers=headers, timeout=SILENCE_LIMIT, follow_redirects=True) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise RefusedError(f"{url}: the reply {TOO_LARGE}")
                if monotonic() > deadline:
                    raise FetchError(f"{url}: the download took over {TIME_LIMIT} seconds")
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects, ValueError) as error:
        raise FetchError(f"{url}: not a usable address: {error}") from None
    except httpx.TimeoutException:
        raise _RetryError(f"no answer for {SILENCE_LIMIT} seconds") from None
    except httpx.HTTPError as error:
        raise _RetryError(f"the connection failed: {error}") from None
    answer = f"the server answered {reply.status_code} {reply.reason_phrase}".strip()
    if reply.status_code == 429 or reply.is_server_error:
        raise _RetryError(answer, _asked_wait(reply.headers.get("Retry-After", ""), bytes(body[:2000])))
    if not reply.is_success:
        raise RefusedError(f"{url}: {answer}")
    return bytes(body)


def _asked_wait(header: str, body: bytes) -> float | None:
    """The seconds to wait, which the Master Vault puts in the words of its `detail`."""
    in_detail = re.search(r'"detail"\s*:\s*"[^"0-9]*([0-9]{1,9}(?:\.[0-9]+)?)', body.decode(errors="replace"))
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*", header) or in_detail
    return float(found[1]) if found else None
