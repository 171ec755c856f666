"""The asyncio client. It has the methods of the blocking one, as coroutines."""

import asyncio
import os
from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import Any, Self, Unpack

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import WebSocketException
from websockets.protocol import State

from . import _break_at
from ._commands import Steps
from ._remote import RETRY_PAUSE, ClientState, RemoteGameState, read_reply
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
from .session import write_recording


def connect(
    url: str | None = None, *, access_token: str | None = None, patience: float | None = None
) -> "Client":
    """As `quaff.connect`. Use the result with `async with`, or await it."""
    return Client(ClientState(url, access_token, patience))


def _cut_when_silent(connection: ClientConnection, watchdog: Watchdog) -> None:
    if watchdog.has_expired():
        connection.transport.abort()
    elif connection.protocol.state is not State.CLOSED:
        loop = asyncio.get_running_loop()
        loop.call_later(watchdog.interval, _cut_when_silent, connection, watchdog)


class Client:
    """One connection, for any number of games. Tasks may share it, and then take turns."""

    def __init__(self, state: ClientState) -> None:
        self._state = state
        self._lock = asyncio.Lock()
        self._connection: tuple[ClientConnection, Watchdog] | None = None

    async def start(
        self, scenario: Scenario | None = None, **options: Unpack[StartOptions]
    ) -> "RemoteGame":
        """Begins a game. It takes what `Game` takes."""
        request = {"view": "delta"} | start_request(scenario, options)
        return RemoteGame(self, await self._ask(request))

    async def resume(self, session: str, token: str) -> "RemoteGame":
        """Takes over a game that another connection began."""
        reply = await self._ask({"type": "resume", "session": session, "token": token})
        return RemoteGame(self, reply | {"token": token})

    async def request(self, request: Mapping[str, Any]) -> Json:
        """Sends any request, once, and returns the reply. An error reply is raised."""
        async with self._lock:
            return await self._exchange(encode(request))

    async def close(self) -> None:
        """Ends the connection. Its games stay on the server until they expire."""
        self._state.is_closed = True
        if self._connection:
            (connection, _), self._connection = self._connection, None
            await connection.close()

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        async with self._lock:
            await self._open_socket()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _open_socket(self) -> tuple[ClientConnection, Watchdog]:
        self._state.check_open()
        if self._connection is None:
            try:
                connection = await open_socket(self._state.url, **self._state.options)
            except (OSError, ValueError, WebSocketException) as cause:
                raise self._state.failure(cause) from None
            self._connection = (
                connection,
                Watchdog(connection.protocol, self._state.longest_silence),
            )
            self._state.generation += 1
            _cut_when_silent(*self._connection)
        return self._connection

    async def _exchange(self, frame: str) -> Json:
        connection, watchdog = await self._open_socket()
        try:
            with watchdog:
                await connection.send(watchdog.in_fragments(frame))
                reply = await connection.recv()
        except BaseException as cause:
            # After a cancellation too, or the next request would get this one's reply.
            self._connection = None
            connection.transport.abort()
            if isinstance(cause, OSError | WebSocketException):
                raise self._state.failure(cause) from None
            raise
        answer = read_reply(reply)
        if self._state.is_debugged:
            _break_at.remote.exchanged(frame, answer)
        return answer

    async def _ask(self, request: Json, game: RemoteGameState | None = None) -> Json:
        """Sends a request until it is answered, resuming its game on each new socket."""
        frame, deadline = encode(request), None
        async with self._lock:
            while True:
                try:
                    await self._open_socket()
                    if game and game._generation != self._state.generation:
                        await self._exchange(encode(game._request("resume", token=game.token)))
                        game._generation = self._state.generation
                    if closing := self._state.close_abandoned():
                        with suppress(QuaffError):
                            await self._exchange(encode(closing))
                        continue
                    return await self._exchange(frame)
                except QuaffError as failure:
                    deadline = self._state.retry_until(deadline, failure)
                    await asyncio.sleep(RETRY_PAUSE)


class RemoteGame(RemoteGameState):
    """A game on a server. After a dropped connection it resumes, without acting twice."""

    def __init__(self, client: Client, reply: Json, is_fork: bool = False) -> None:
        super().__init__(client._state, reply, is_fork)
        self._client = client

    async def act(
        self,
        action: Action | str,
        note: str | None = None,
        counters: Counters | None = None,
        marks: Marks | None = None,
    ) -> Observation:
        """Takes one step, or all those of a text command, such as "move ne" or "explore"."""
        if not isinstance(action, str):
            request = self._act(action, note, counters, marks)
            return self._stepped(await self._client._ask(request, self))
        with Steps(self, action, note, counters, marks) as steps:
            for step in steps:
                self._stepped(await self._client._ask(self._act(*step), self))
        return self.observation

    async def observe(self) -> Observation:
        """Asks for the whole state anew: after a cancelled `act`, or for a sealed seed."""
        return self._observed(await self._client._ask(self._request("observe"), self))

    async def fork(
        self, resample: Seed | None = None, *, reseed: Seed | None = None
    ) -> "RemoteGame":
        """A copy. With `resample`, all that the hero does not know is redrawn from that seed.

        With `reseed`, the hidden facts stay, and only the dice from here on come from that seed.
        """
        reply = await self._client._ask(self._fork(resample, reseed), self)
        return RemoteGame(self._client, reply, True)

    async def terminal(self) -> Arrays:
        """What the real NetHack's terminal shows, as arrays under NLE's names."""
        return read_terminal(await self._client._ask(self._request("terminal"), self))

    async def snapshot(self) -> str:
        """The whole game, for the `snapshot` option of a new one."""
        return str((await self._client._ask(self._request("snapshot"), self))["snapshot"])

    async def recording(self) -> str:
        """The game so far, as the text of a recording."""
        pages = [await self._client._ask(self._request("recording"), self)]
        while pages[-1].get("next") is not None:
            request = self._request("recording") | {"from": pages[-1]["next"]}
            pages.append(await self._client._ask(request, self))
        return "".join(page["text"] for page in pages)

    async def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the recording, gzipped if the name ends in `.gz`."""
        await asyncio.to_thread(write_recording, path, await self.recording())

    async def close(self) -> None:
        """Frees the game on the server."""
        self._closes_itself = False
        try:
            await self._client._ask(self._request("close"), self)
        except QuaffError as error:
            # It is gone already, or it will expire.
            if error.code not in ("unknown_session", "disconnected"):
                raise

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        if failure[0] is not None:
            self._close_later()
        else:
            await self.close()
