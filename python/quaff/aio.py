"""The asyncio client. It has the methods of the blocking one, as coroutines."""

import asyncio
import os
from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import Any, Self, Unpack

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import WebSocketException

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
from .session import write_recording


def connect(
    url: str | None = None, *, access_token: str | None = None, patience: float = 5.0
) -> "Client":
    """As `quaff.connect`. Use the result with `async with`, or await it."""
    return Client(Link(url, access_token, patience))


class Client:
    """One connection, for any number of games. Tasks may share it, and then take turns."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._lock = asyncio.Lock()
        self._socket: ClientConnection | None = None

    async def start(
        self, scenario: Scenario | None = None, **options: Unpack[StartOptions]
    ) -> "RemoteGame":
        request = {"view": "delta"} | start_request(scenario, options)
        return RemoteGame(self, await self._ask(request))

    async def resume(self, session: str, token: str) -> "RemoteGame":
        reply = await self._ask({"type": "resume", "session": session, "token": token})
        return RemoteGame(self, reply | {"token": token})

    async def request(self, request: Mapping[str, Any]) -> Json:
        async with self._lock:
            return await self._exchange(encode(request))

    async def close(self) -> None:
        self._link.is_closed = True
        if socket := self._socket:
            self._socket = None
            await socket.close()

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        async with self._lock:
            await self._dial()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _dial(self) -> ClientConnection:
        self._link.check_open()
        if self._socket is None:
            try:
                self._socket = await open_socket(self._link.url, **self._link.options)
            except (OSError, ValueError, WebSocketException) as cause:
                raise self._link.failure(cause) from None
            self._link.generation += 1
        return self._socket

    async def _exchange(self, frame: str) -> Json:
        socket = await self._dial()
        try:
            await socket.send(frame)
            reply = await socket.recv()
        except BaseException as cause:
            # After a cancellation too, or the next request would get this one's reply.
            self._socket = None
            socket.transport.abort()
            if isinstance(cause, OSError | WebSocketException):
                raise self._link.failure(cause) from None
            raise
        return read_reply(reply)

    async def _ask(self, request: Json, game: Seat | None = None) -> Json:
        frame, deadline = encode(request), None
        async with self._lock:
            while True:
                try:
                    await self._dial()
                    if game and game._generation != self._link.generation:
                        await self._exchange(encode(game._request("resume", token=game.token)))
                        game._generation = self._link.generation
                    if sweep := self._link.sweep():
                        with suppress(QuaffError):
                            await self._exchange(encode(sweep))
                        continue
                    return await self._exchange(frame)
                except Disconnected as loss:
                    deadline = self._link.deadline(deadline, loss)
                    await asyncio.sleep(RECONNECT_PAUSE)


class RemoteGame(Seat):
    """A game on a server. After a dropped connection it resumes, without acting twice."""

    def __init__(self, client: Client, reply: Json, is_fork: bool = False) -> None:
        super().__init__(client._link, reply, is_fork)
        self._client = client

    async def act(
        self, action: Action | str, note: str | None = None, counters: Counters | None = None
    ) -> Observation:
        return self._stepped(await self._client._ask(self._act(action, note, counters), self))

    async def observe(self) -> Observation:
        return self._observed(await self._client._ask(self._request("observe"), self))

    async def fork(self, resample: Seed | None = None) -> "RemoteGame":
        return RemoteGame(self._client, await self._client._ask(self._fork(resample), self), True)

    async def snapshot(self) -> str:
        return str((await self._client._ask(self._request("snapshot"), self))["snapshot"])

    async def recording(self) -> str:
        pages = [await self._client._ask(self._request("recording"), self)]
        while pages[-1].get("next") is not None:
            request = self._request("recording") | {"from": pages[-1]["next"]}
            pages.append(await self._client._ask(request, self))
        return "".join(page["text"] for page in pages)

    async def save_recording(self, path: str | os.PathLike[str]) -> None:
        await asyncio.to_thread(write_recording, path, await self.recording())

    async def close(self) -> None:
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
