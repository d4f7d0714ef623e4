"""Where the table can be reached."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import say

PORT = 8420
LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"(?i)docker|veth|br-|virbr|vmnet|vmware|vbox|virtual|wsl|tun|tap|wg|vpn|tailscale|zt"
)


def on_the_network() -> list[str]:
    """This computer's addresses, the likeliest to be the home network's first."""
    found = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            not address.is_private,
            not one.ip.startswith("192.168."),
            one.ip,
        )
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
        if not ((address := ip_address(one.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def url_of(host: str, port: int) -> str:
    return f"http://{host}:{port}/"


def read_url(typed: str) -> str:
    """`--url`, as links begin."""
    if not re.fullmatch(r"(?i)https?://[\w.:\[\]-]+(/[\w./~%-]*)?", typed.strip()):
        raise Refused(
            say("“{typed}” is not an address.", typed=typed[:80]),
            say("Write it as {example}.", example="https://table.example.org"),
        )
    return typed.strip().rstrip("/") + "/"


def is_ours(host: str, urls: list[str]) -> bool:
    """Anyone can point a name of theirs at this computer, but nobody an address in figures."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in ("localhost", *(urlsplit(url).hostname for url in urls)) or bool(
            ip_address(name)
        )
    except ValueError:
        return False
