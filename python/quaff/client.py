"""The blocking WebSocket client."""

import socket
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any, Self, Unpack

from websockets.exceptions import WebSocketException
from websockets.protocol import State
from websockets.sync.client import ClientConnection
from websockets.sync.client import connect as open_socket

from . import _break_at
from ._commands import Steps
from ._remote import RETRY_PAUSE, ClientState, RemoteGameState, raise_if_error, read_reply
from ._terminal import Arrays, read_terminal
from ._watchdog import Watchdog
from .errors import QuaffError
from .protocol import (
    Action,
    Counters,
    Json,
    Marks,
    Observation,
    Scenario,
    Seed,
    StartOptions,
    encode,
    start_request,
)
from .session import Session


def connect(
    url: str | None = None, *, access_token: str | None = None, patience: float | None = None
) -> "Client":
    """Connects to `url`, or else `QUAFF_URL`, or else a `quaff serve` with its default address.

    A server that is silent for `patience` seconds while a reply is due counts as lost. After a
    loss or a `storage_failed`, the client tries again for another `patience` seconds, and its games
    resume by themselves. The default is `QUAFF_PATIENCE`, or else 5.
    """
    client = Client(ClientState(url, access_token, patience))
    client._open_socket()
    return client


def _cut_when_silent(
    connection: ClientConnection, watchdog: Watchdog, is_closed: threading.Event
) -> None:
    while not is_closed.wait(watchdog.interval) and connection.protocol.state is not State.CLOSED:
        if watchdog.has_expired():
            # Unlike `close`, this also ends a `send` that is stuck.
            with suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)


class Client:
    """One connection, for any number of games. Threads may share it."""

    def __init__(self, state: ClientState) -> None:
        self._state = state
        self._lock = threading.RLock()
        self._connection: tuple[ClientConnection, Watchdog] | None = None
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
        self._state.is_closed = True
        self._close_socket()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_socket(self) -> tuple[ClientConnection, Watchdog]:
        self._state.check_open()
        if self._connection is None:
            try:
                opening = open_socket(self._state.url, **self._state.options)
                connection = self._opened.enter_context(opening)
            except (OSError, ValueError, WebSocketException) as cause:
                raise self._state.failure(cause) from None
            watchdog = Watchdog(connection.protocol, self._state.longest_silence)
            self._connection = connection, watchdog
            self._state.generation += 1
            is_closed = threading.Event()
            self._opened.callback(is_closed.set)
            watch = (connection, watchdog, is_closed)
            threading.Thread(target=_cut_when_silent, args=watch, daemon=True).start()
        return self._connection

    def _close_socket(self) -> None:
        self._connection = None
        self._opened.close()

    def _exchange(self, frame: str) -> Json:
        connection, watchdog = self._open_socket()
        try:
            with watchdog:
                connection.send(watchdog.in_fragments(frame))
                reply = connection.recv()
        except BaseException as cause:
            # After an interrupt too, or the next request would get this one's reply.
            self._close_socket()
            if isinstance(cause, OSError | WebSocketException):
                raise self._state.failure(cause) from None
            raise
        answer = read_reply(reply)
        if self._state.is_debugged:
            _break_at.remote.exchanged(frame, answer)
        return answer

    def _ask(self, request: Json, game: RemoteGameState | None = None) -> Json:
        """Sends a request until it is answered, resuming its game on each new socket."""
        if self._state.is_debugged:
            _break_at.remote.sending(game)
        frame, deadline = encode(request), None
        with self._lock:
            while True:
                try:
                    self._open_socket()
                    if game and game._generation != self._state.generation:
                        self._exchange(encode(game._request("resume", token=game.token)))
                        game._generation = self._state.generation
                    if closing := self._state.close_abandoned():
                        with suppress(QuaffError):
                            self._exchange(encode(closing))
                        continue
                    return self._exchange(frame)
                except QuaffError as failure:
                    deadline = self._state.retry_until(deadline, failure)
                    time.sleep(RETRY_PAUSE)


class RemoteGame(RemoteGameState, Session):
    """A game on a server. After a dropped connection it resumes, without acting twice."""

    def __init__(self, client: Client, reply: Json, is_fork: bool = False) -> None:
        super().__init__(client._state, reply, is_fork)
        self._client = client

    def act(
        self,
        action: Action | str,
        note: str | None = None,
        counters: Counters | None = None,
        marks: Marks | None = None,
    ) -> Observation:
        if not isinstance(action, str):
            return self._stepped(self._client._ask(self._act(action, note, counters, marks), self))
        with Steps(self, action, note, counters, marks) as steps:
            for step in steps:
                self._stepped(self._client._ask(self._act(*step), self))
        return self.observation

    def observe(self) -> Observation:
        """Asks for the whole state anew: after an interrupted `act`, or for a sealed seed."""
        return self._observed(self._client._ask(self._request("observe"), self))

    def fork(self, resample: Seed | None = None, *, reseed: Seed | None = None) -> "RemoteGame":
        with self._client._lock:
            reply = self._client._ask(self._fork(resample, reseed), self)
            return RemoteGame(self._client, reply, True)

    def terminal(self) -> Arrays:
        return read_terminal(self._client._ask(self._request("terminal"), self))

    def _act_and_look(self, action: Action) -> Arrays:
        requests = [self._act(action, None, None, None), self._request("terminal")]
        stepped, shown = self._client._ask({"type": "batch", "requests": requests}, self)["replies"]
        raise_if_error(stepped)
        self._stepped(stepped)
        raise_if_error(shown)
        return read_terminal(shown)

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
