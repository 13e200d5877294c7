"""One careful HTTP download: time limits, a size limit, retries, and a server's request to wait."""

from __future__ import annotations

import logging
import os
import re
from time import monotonic, sleep
from typing import TYPE_CHECKING

from keyforge_rules.documents.source import MAX_BYTES, TOO_LARGE
from keyforge_rules.errors import FetchError

if TYPE_CHECKING:
    import httpx

ATTEMPTS = 4
FIRST_PAUSE = 0.5  # seconds; doubled at each retry
LONGEST_WAIT = 120
SILENCE_LIMIT = 20
TIME_LIMIT = 300

_log = logging.getLogger("keyforge_rules")


class RefusedError(FetchError):
    """The server is there, and does not give this file."""


class NoAnswerError(FetchError):
    """The server could not be reached, or stayed silent."""


class _RetryError(Exception):
    """A failure that may pass. If it does not, it is raised as `final`."""

    def __init__(self, cause: str, final: type[FetchError], wait: float | None = None) -> None:
        super().__init__(cause)
        self.final = final
        self.wait = wait


def download(url: str) -> bytes:
    """The body at a URL. A plain `FetchError` means that the address or a setting cannot be used."""
    with _client() as client:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return _get(client, url)
            except _RetryError as error:
                cause, final, wait = str(error), error.final, error.wait
            if wait is not None and wait > LONGEST_WAIT:
                raise final(f"{url}: {cause}; try again in {wait:.0f} seconds")
            if attempt < ATTEMPTS:
                if wait:
                    _log.warning("The server asks for a pause; waiting %.0f seconds.", wait)
                sleep(FIRST_PAUSE * 2 ** (attempt - 1) if wait is None else wait)
    raise final(f"{url}: {cause} (tried {ATTEMPTS} times)")


def _client() -> httpx.Client:
    """A client that follows the environment's settings for proxies and certificates."""
    import httpx

    headers = {"User-Agent": "keyforge-rules", "Accept-Language": "en-us"}
    try:
        return httpx.Client(headers=headers, timeout=SILENCE_LIMIT, follow_redirects=True)
    except ImportError:
        cause = "a SOCKS proxy needs one more package: pip install 'httpx[socks]'"
    except (httpx.InvalidURL, ValueError):
        cause = "a proxy is written http://HOST:PORT, and NO_PROXY is a list of hosts"
    except OSError as error:
        raise FetchError(f"the certificates in SSL_CERT_FILE or SSL_CERT_DIR are unusable: {error}") from None
    raise FetchError(f"the proxy setting ({_proxy_settings() or 'of this system'}) cannot be used: {cause}")


def _proxy_settings() -> str:
    """The names of the proxy variables that are set. Their values may hold passwords."""
    names = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
    return ", ".join(sorted(name for name, value in os.environ.items() if value and name.lower() in names))


def _get(client: httpx.Client, url: str) -> bytes:
    import httpx

    deadline = monotonic() + TIME_LIMIT
    body = bytearray()
    try:
        with client.stream("GET", url) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise RefusedError(f"{url}: the reply {TOO_LARGE}")
                if monotonic() > deadline:
                    raise RefusedError(f"{url}: the download took over {TIME_LIMIT} seconds")
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError) as error:
        raise FetchError(f"{url}: not a usable address: {error}") from None
    except httpx.TooManyRedirects:
        raise RefusedError(f"{url}: the server redirects without end") from None
    except (httpx.ConnectError, httpx.ProxyError, httpx.TimeoutException) as error:
        silent = isinstance(error, httpx.TimeoutException)
        cause = f"no answer for {SILENCE_LIMIT} seconds" if silent else f"the connection failed: {error}"
        hint = f"; check the proxy setting ({names})" if (names := _proxy_settings()) else ""
        raise _RetryError(cause + hint, NoAnswerError) from None
    except httpx.HTTPError as error:
        raise _RetryError(f"the connection failed: {error}", RefusedError) from None
    answer = f"the server answered {reply.status_code} {reply.reason_phrase}".strip()
    if reply.status_code == 429 or reply.is_server_error:
        wait = _asked_wait(reply.headers.get("Retry-After", ""), bytes(body[:2000]))
        raise _RetryError(answer, RefusedError, wait)
    if not reply.is_success:
        raise RefusedError(f"{url}: {answer}")
    return bytes(body)


def _asked_wait(header: str, body: bytes) -> float | None:
    """The seconds to wait, which the Master Vault puts in the words of its `detail`."""
    in_detail = re.search(r'"detail"\s*:\s*"[^"0-9]*([0-9]{1,9}(?:\.[0-9]+)?)', body.decode(errors="replace"))
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*", header) or in_detail
    return float(found[1]) if found else None
