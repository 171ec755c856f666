"""The blocking WebSocket client."""

import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any, Self, Unpack

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection
from websockets.sync.client import connect as open_socket

from ._link import RECONNECT_PAUSE, Link, Seat, read_reply
from .errors import Disconnected, QuaffError
from .protocol import (
    Action,
    Counters,
    Json,
    Observation,
    Scenario,
    Seed,
    StartOptions,
    encode,
    start_request,
)
from .session import Session


def connect(
    url: str | None = None, *, access_token: str | None = None, patience: float = 5.0
) -> "Client":
    """Connects to `url`, or else `QUAFF_URL`, or else a `quaff serve` with its default address.

    If the connection drops, games resume by themselves, trying for `patience` seconds.
    """
    client = Client(Link(url, access_token, patience))
    client._dial()
    return client


class Client:
    """One connection, for any number of games. Threads may share it."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._lock = threading.RLock()
        self._socket: ClientConnection | None = None
        self._opened = ExitStack()

    def start(
        self, scenario: Scenario | None = None, **options: Unpack[StartOptions]
    ) -> "RemoteGame":
        """Begins a game. It takes what `Game` takes."""
        with self._lock:
            return RemoteGame(self, self._ask({"view": "delta"} | start_request(scenario, options)))

    def resume(self, session: str, token: str) -> "RemoteGame":
        """Takes over a game that another connection began."""
        with self._lock:
            reply = self._ask({"type": "resume", "session": session, "token": token})
            return RemoteGame(self, reply | {"token": token})

    def request(self, request: Mapping[str, Any]) -> Json:
        """Sends any request, once, and returns the reply. An error reply is raised."""
        with self._lock:
            return self._exchange(encode(request))

    def close(self) -> None:
        """Ends the connection. Its games stay on the server until they expire."""
        self._link.is_closed = True
        self._hang_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _dial(self) -> ClientConnection:
        self._link.check_open()
        if self._socket is None:
            try:
                opening = open_socket(self._link.url, **self._link.options)
                self._socket = self._opened.enter_context(opening)
            except (OSError, ValueError, WebSocketException) as cause:
                raise self._link.failure(cause) from None
            self._link.generation += 1
        return self._socket

    def _hang_up(self) -> None:
        self._socket = None
        self._opened.close()

    def _exchange(self, frame: str) -> Json:
        socket = self._dial()
        try:
            socket.send(frame)
            reply = socket.recv()
        except BaseException as cause:
            # After an interrupt too, or the next request would get this one's reply.
            self._hang_up()
            if isinstance(cause, OSError | WebSocketException):
                raise self._link.failure(cause) from None
            raise
        return read_reply(reply)

    def _ask(self, request: Json, game: Seat | None = None) -> Json:
        frame, deadline = encode(request), None
        with self._lock:
            while True:
                try:
                    self._dial()
                    if game and game._generation != self._link.generation:
                        self._exchange(encode(game._request("resume", token=game.token)))
                        game._generation = self._link.generation
                    if sweep := self._link.sweep():
                        with suppress(QuaffError):
                            self._exchange(encode(sweep))
                        continue
                    return self._exchange(frame)
                except Disconnected as loss:
                    deadline = self._link.deadline(deadline, loss)
                    time.sleep(RECONNECT_PAUSE)


class RemoteGame(Seat, Session):
    """A game on a server. After a dropped connection it resumes, without acting twice."""

    def __init__(self, client: Client, reply: Json, is_fork: bool = False) -> None:
        super().__init__(client._link, reply, is_fork)
        self._client = client

    def act(
        self, action: Action | str, note: str | None = None, counters: Counters | None = None
    ) -> Observation:
        return self._stepped(self._client._ask(self._act(action, note, counters), self))

    def observe(self) -> Observation:
        """Asks for the whole state anew: after an interrupted `act`, or for a sealed seed."""
        return self._observed(self._client._ask(self._request("observe"), self))

    def fork(self, resample: Seed | None = None) -> "RemoteGame":
        with self._client._lock:
            return RemoteGame(self._client, self._client._ask(self._fork(resample), self), True)

    def snapshot(self) -> str:
        return str(self._client._ask(self._request("snapshot"), self)["snapshot"])

    def recording(self) -> str:
        pages = [self._client._ask(self._request("recording"), self)]
        while pages[-1].get("next") is not None:
            request = self._request("recording") | {"from": pages[-1]["next"]}
            pages.append(self._client._ask(request, self))
        return "".join(page["text"] for page in pages)

    def close(self) -> None:
        self._closes_itself = False
        try:
            self._client._ask(self._request("close"), self)
        except QuaffError as error:
            # It is gone already, or it will expire.
            if error.code not in ("unknown_session", "disconnected"):
                raise

    def __exit__(self, *failure: object) -> None:
        if failure[0] is not None:
            self._close_later()
        else:
            self.close()
