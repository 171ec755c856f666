"""What the blocking client and the asyncio one share: all but the waiting."""

import json
import os
import time
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, InvalidURI

from .errors import Disconnected, QuaffError, for_code
from .protocol import (
    Action,
    Counters,
    Json,
    Observation,
    Seed,
    act_request,
    apply_delta,
    whole_seed,
)
from .session import View

DEFAULT_URL = "ws://127.0.0.1:7878/v1"
RECONNECT_PAUSE = 0.05


class Link:
    """The address of a server, and the count of sockets that have led there."""

    def __init__(self, url: str | None, access_token: str | None, patience: float) -> None:
        self.url = url or os.environ.get("QUAFF_URL") or DEFAULT_URL
        self.patience = patience
        self.is_closed = False
        #: A game that knew an earlier socket has to resume.
        self.generation = 0
        #: Games that were dropped without being closed, with their generations.
        self.strays: list[tuple[str, int]] = []
        self.options: dict[str, Any] = {
            "additional_headers": {"Authorization": f"Bearer {access_token}"}
            if access_token
            else {},
            "compression": None,
            "max_size": 256 << 20,
            # A bot may think for longer than any timeout.
            "ping_interval": None,
            "close_timeout": 1,
        }
        try:
            if urlsplit(self.url).hostname in ("127.0.0.1", "localhost", "::1"):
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

    def deadline(self, earlier: float | None, loss: Disconnected) -> float:
        """Until when to keep reconnecting. It raises `loss` once that time has come."""
        now = time.monotonic()
        deadline = now + self.patience if earlier is None else earlier
        if now >= deadline or self.is_closed:
            raise loss
        return deadline

    def sweep(self) -> Json | None:
        """A request that closes stray games. Those of earlier sockets are left to expire."""
        strays = [self.strays.pop() for _ in range(min(len(self.strays), 256))]
        names = [name for name, generation in strays if generation == self.generation]
        closes = [{"type": "close", "session": name} for name in names]
        return {"type": "batch", "requests": closes} if closes else None


def read_reply(frame: str | bytes) -> Json:
    try:
        reply: Json = json.loads(frame)
        if reply["type"] == "error":
            raise for_code(reply["code"], reply["message"], reply.get("reason"))
    except (ValueError, KeyError, TypeError) as cause:
        raise QuaffError("bad_json", f"the server's reply makes no sense: {cause!r}") from cause
    return reply


class Seat(View):
    """A game on a server, and the requests that it makes."""

    #: The `session` of its requests. With `token`, it lets another client resume the game.
    session: str
    token: str
    _closes_itself = False

    def __init__(self, link: Link, reply: Json, is_fork: bool = False) -> None:
        self._link = link
        self._generation = link.generation
        self._closes_itself = is_fork
        self.session = reply["session"]
        self.token = reply["token"]
        self._take(reply)

    def __del__(self) -> None:
        if self._closes_itself:
            self._close_later()

    def _close_later(self) -> None:
        """With the next request. If an exception ends the program first, a runner blames that."""
        self._closes_itself = False
        self._link.strays.append((self.session, self._generation))

    def _request(self, kind: str, **fields: object) -> Json:
        return {"type": kind, "session": self.session, **fields}

    def _act(self, action: Action | str, note: str | None, counters: Counters | None) -> Json:
        # With `step`, the server answers a resend without acting again.
        return act_request(action, note, counters) | {"session": self.session, "step": self.step}

    def _fork(self, resample: Seed | None) -> Json:
        if resample is None:
            return self._request("fork")
        return self._request("fork", resample=str(whole_seed(resample)))

    def _stepped(self, reply: Json) -> Observation:
        self.observation = reply.get("observation") or apply_delta(self.observation, reply["delta"])
        self.step = reply["step"]
        return self.observation

    def _observed(self, reply: Json) -> Observation:
        self._take({**reply, "history": self.history})
        return self.observation
