"""Listening, until Ctrl-C."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import say
from campaign_journal.web import address
from campaign_journal.web.app import application
from campaign_journal.web.table import LiveTable


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port given, the usual one or the first free one after it: links then stay the same."""
    host = "" if lan else address.LOOPBACK
    for one in range(address.PORT, address.PORT + 20) if port is None else [port]:
        try:
            return socket.create_server((host, one))
        except OSError as error:
            cause = error
    raise Refused(
        say("Port {n} cannot be used: another program may hold it.", n=one),
        say("Choose another with --port."),
    ) from cause


class Server(uvicorn.Server):
    def __init__(self, table: LiveTable, started: Callable[[], None] = lambda: None) -> None:
        settings = uvicorn.Config(
            application(table),
            log_level="error",
            access_log=False,
            server_header=False,
            date_header=False,
            proxy_headers=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        super().__init__(settings)
        self._table, self._started = table, started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._table.screens.close()  # or it would wait for streams that never end
        await super().shutdown(sockets)

    def serve_on(self, listener: socket.socket) -> None:
        # asyncio does this only for the sockets that it makes: a small push would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with listener, suppress(KeyboardInterrupt):
            self.run([listener])
