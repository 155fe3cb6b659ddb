"""The invite."""

from typing import NamedTuple
from urllib.parse import urlsplit


class Invite(NamedTuple):
    """Its first address only."""

    host: str
    port: int
    secret: bytes

    @classmethod
    def parse(cls, text):
        link = urlsplit(text)
        digits = link.path.removeprefix("/")
        if link.scheme != "skerry" or len(digits) != 33:
            raise ValueError("that is not a whole invite")
        secret = bytes.fromhex(digits[:32])
        if sum(3 * (byte >> 4) + (byte & 15) for byte in secret) % 16 != int(digits[32], 16):
            raise ValueError("the invite is damaged")
        return cls(link.hostname, link.port, secret)
