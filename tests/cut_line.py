"""A connection to the test server that breaks when told to."""

import select
import socket
import tempfile
import threading
from contextlib import closing, contextmanager, suppress

from campaign_journal.journal.store.connect import read_url


class Line:
    """A socket between the product and the test server, which can be cut at any message."""

    def __init__(self, url, folder):
        parameters = read_url(url)[1]
        self.url = f"{url}&host={folder}"
        self.cut_at, self.delivered, self.stays_down = 0, False, False
        self.down = self.was_cut = False
        self._server = f"{parameters['host']}/.s.PGSQL.{parameters['port']}"
        self._listener = socket.create_server(
            f"{folder}/.s.PGSQL.{parameters['port']}", family=socket.AF_UNIX
        )
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, at, *, delivered, stays_down):
        """At the client's nth message: before the server has it, or before its answer is back."""
        self.cut_at, self.delivered, self.stays_down = at, delivered, stays_down
        self.down = self.was_cut = False

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            server.connect(self._server)
            while not self.down:
                [source, *_], _, _ = select.select([client, server], [], [])
                if not (data := source.recv(2**20)) or self.down:
                    return
                if source is client:
                    self.cut_at -= 1
                    if self.cut_at == 0:
                        self.was_cut, self.down = True, self.stays_down
                        if self.delivered:
                            server.sendall(data)
                            server.recv(2**20)
                        return
                (server if source is client else client).sendall(data)


@contextmanager
def line_to(server):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, closing(Line(server, folder)) as line:
        yield line
