"""What the blocking client and the asyncio one share: everything that does not wait."""

import ipaddress
import json
import math
import os
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, InvalidURI

from . import _break_at
from .errors import Disconnected, QuaffError, for_code
from .protocol import (
    Action,
    Counters,
    Json,
    Marks,
    Observation,
    Seed,
    act_request,
    apply_delta,
    fork_seeds,
)
from .session import View

DEFAULT_URL = "ws://127.0.0.1:7878/v1"
DEFAULT_PATIENCE = 5.0
RETRY_PAUSE = 0.05
# Below the first, a healthy network would seem dead. Above the second, timers overflow.
_SILENCE_RANGE = (0.5, 7 * 24 * 3600.0)


def _checked_patience(given: float | None) -> float:
    name, written = "patience", str(given)
    if given is None:
        name, written = "QUAFF_PATIENCE", os.environ.get("QUAFF_PATIENCE") or str(DEFAULT_PATIENCE)
    with suppress(ValueError):
        if not math.isnan(seconds := float(written)):
            return max(seconds, 0)
    raise QuaffError("bad_request", f"{name}: expected a number of seconds, not {written!r}")


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.removesuffix(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


class ClientState:
    """What a client knows apart from its socket: where the server is, and when to give up."""

    def __init__(self, url: str | None, access_token: str | None, patience: float | None) -> None:
        self.url = url or os.environ.get("QUAFF_URL") or DEFAULT_URL
        announced = _break_at.remote.announced(self.url)
        #: Whether its games are those that `quaff play --break-at` is about.
        self.is_debugged = announced is not None
        self.url = announced or self.url
        self.patience = _checked_patience(patience)
        #: After waiting so long without a byte from the server, the connection counts as lost.
        self.longest_silence = min(
            max(self.patience or DEFAULT_PATIENCE, _SILENCE_RANGE[0]), _SILENCE_RANGE[1]
        )
        self.is_closed = False
        #: How many sockets have been opened. A game last used on an earlier one has to resume.
        self.generation = 0
        #: Games that were dropped without being closed, with their generations.
        self.abandoned: list[tuple[str, int]] = []
        self.options: dict[str, Any] = {
            "additional_headers": {"Authorization": f"Bearer {access_token}"}
            if access_token
            else {},
            "compression": None,
            "max_size": 256 << 20,
            "open_timeout": self.longest_silence,
            # The pongs are for the `Watchdog`. A timeout of websockets' own would also end a
            # connection that is only slow, or that no one is waiting on.
            "ping_interval": self.longest_silence / 3,
            "ping_timeout": None,
            "close_timeout": 1,
        }
        try:
            # websockets would send even a local address through `http_proxy`.
            if _is_this_machine(urlsplit(self.url).hostname or ""):
                self.options["proxy"] = None
        except ValueError as cause:
            raise self.failure(cause) from None

    def failure(self, cause: Exception) -> QuaffError:
        """Why a socket could not be opened, or was lost."""
        # The query may hold an access token.
        shown = self.url.partition("?")[0]
        if isinstance(cause, InvalidURI | ValueError):
            return QuaffError("bad_request", f"{shown} does not look like ws://HOST:PORT/v1")
        if isinstance(cause, InvalidStatus):
            try:
                reply = json.loads(bytes(cause.response.body))
                return for_code(reply["code"], f"{shown}: {reply['message']}")
            except (ValueError, KeyError, TypeError):
                pass
        advice = "; is `quaff serve` running?" if isinstance(cause, ConnectionRefusedError) else ""
        return Disconnected("disconnected", f"no connection to {shown}: {cause}{advice}")

    def check_open(self) -> None:
        if self.is_closed:
            raise Disconnected("disconnected", "the client was closed")

    def retry_until(self, earlier: float | None, failure: QuaffError) -> float:
        """The deadline for sending a request again. `earlier` is that of its last failure, if any.

        It raises `failure` if the deadline has passed, or if another try would not help.
        """
        if failure.code not in ("disconnected", "storage_failed"):
            raise failure
        now = time.monotonic()
        deadline = now + self.patience if earlier is None else earlier
        if now >= deadline or self.is_closed:
            raise failure
        return deadline

    def close_abandoned(self) -> Json | None:
        """A request that closes abandoned games. Those of earlier sockets are left to expire."""
        abandoned = [self.abandoned.pop() for _ in range(min(len(self.abandoned), 256))]
        names = [name for name, generation in abandoned if generation == self.generation]
        closes = [{"type": "close", "session": name} for name in names]
        return {"type": "batch", "requests": closes} if closes else None


def raise_if_error(reply: Json) -> None:
    if reply["type"] == "error":
        raise for_code(reply["code"], reply["message"], reply.get("reason"))


def read_reply(frame: str | bytes) -> Json:
    """The reply in a frame. An error reply is raised."""
    try:
        reply: Json = json.loads(frame)
        raise_if_error(reply)
    except (ValueError, KeyError, TypeError) as cause:
        raise QuaffError("bad_json", f"the server's reply makes no sense: {cause!r}") from cause
    return reply


class RemoteGameState(View):
    """A game on a server, and the requests that it makes."""

    #: The `session` of its requests. With `token`, it lets another client resume the game.
    session: str
    token: str
    _closes_itself = False

    def __init__(self, state: ClientState, reply: Json, is_fork: bool = False) -> None:
        self._state = state
        self._generation = state.generation
        self._closes_itself = is_fork
        self.session = reply["session"]
        self.token = reply["token"]
        self._take(reply)

    def __del__(self) -> None:
        if self._closes_itself:
            self._close_later()

    def _close_later(self) -> None:
        """Closes the game along with the next request.

        If an exception ends the program first, `quaff eval` then reports a crash, and not a game
        that was given up.
        """
        self._closes_itself = False
        self._state.abandoned.append((self.session, self._generation))

    def _request(self, kind: str, **fields: object) -> Json:
        return {"type": kind, "session": self.session, **fields}

    def _act(
        self, action: Action | str, note: str | None, counters: Counters | None, marks: Marks | None
    ) -> Json:
        # With `step`, the server answers a resend without acting again.
        return act_request(action, note, counters, marks) | {
            "session": self.session,
            "step": self.step,
        }

    def _fork(self, resample: Seed | None, reseed: Seed | None) -> Json:
        return self._request("fork", **fork_seeds(resample, reseed))

    def _stepped(self, reply: Json) -> Observation:
        self.observation = reply.get("observation") or apply_delta(self.observation, reply["delta"])
        self.step = reply["step"]
        return self.observation

    def _observed(self, reply: Json) -> Observation:
        self._take({**reply, "history": self.history})
        return self.observation
