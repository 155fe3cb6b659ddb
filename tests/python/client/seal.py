"""A connection's keys, and the seal on its messages."""

from collections import Counter, defaultdict

from . import sodium

REPLAY_WINDOW = 1024


def _nonce(channel, counter_bytes):
    return bytes([channel]) + bytes(7) + counter_bytes


class Seal:
    def __init__(self, own_keys, server_public, protocol, server_identity, secret):
        self.transcript = own_keys.public + server_public + protocol.to_bytes(4, "little") + server_identity
        rx, tx = sodium.kx_client_session_keys(own_keys, server_public)
        self.to_server = sodium.generichash(tx + self.transcript, secret)
        self.to_client = sodium.generichash(rx + self.transcript, secret)
        self.rotation_key = sodium.generichash(rx + tx + self.transcript, secret)
        self._sent = Counter()
        self._highest = Counter()
        self._opened = defaultdict(set)

    def seal(self, channel, plain):
        counter = self._sent[channel].to_bytes(4, "little")
        self._sent[channel] += 1
        return counter + sodium.encrypt(plain, _nonce(channel, counter), self.to_server)

    def open_secret(self, sealed):
        """The secret in a Rotation."""
        return sodium.decrypt(sealed[4:], _nonce(0, sealed[:4]), self.rotation_key)

    def open(self, channel, sealed):
        """None if it does not open, or may be a replay."""
        counter = int.from_bytes(sealed[:4], "little")
        if len(sealed) < 4 or counter in self._opened[channel]:
            return None
        if counter <= self._highest[channel] - REPLAY_WINDOW:
            return None
        plain = sodium.decrypt(sealed[4:], _nonce(channel, sealed[:4]), self.to_client)
        if plain is not None:
            self._highest[channel] = max(self._highest[channel], counter)
            self._opened[channel].add(counter)
            self._opened[channel].discard(counter - REPLAY_WINDOW)
        return plain
