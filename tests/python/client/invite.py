"""The invite."""

from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit


def _checked(digits):
    if len(digits) != 33:
        raise ValueError("that is not a whole invite")
    value = bytes.fromhex(digits[:32])
    if sum(3 * (byte >> 4) + (byte & 15) for byte in value) % 16 != int(digits[32], 16):
        raise ValueError("the invite is damaged")
    return value


class Invite(NamedTuple):
    """Its first address only."""

    host: str
    port: int
    secret: bytes
    fingerprint: bytes | None

    @classmethod
    def parse(cls, text):
        link = urlsplit(text)
        if link.scheme != "skerry":
            raise ValueError("that is not an invite")
        keys = parse_qs(link.query).get("key")
        secret = _checked(link.path.removeprefix("/"))
        return cls(link.hostname, link.port, secret, _checked(keys[0]) if keys else None)
