"""The handshake, and sealed messages after it."""

import os

from skerry.proto.handshake.Challenge import ChallengeT
from skerry.proto.handshake.Goodbye import GoodbyeT
from skerry.proto.handshake.Hello import HelloT
from skerry.proto.handshake.Proof import ProofT
from skerry.proto.handshake.Refusal import RefusalT
from skerry.proto.handshake.Rotation import RotationT

from . import enet, sodium
from .seal import Seal
from .tables import decode, encode, identifier_of, make

PROTOCOL = 2
CONTROL, RELIABLE, UNSEQUENCED = range(3)


class Connection:
    def __init__(self, invite, name, identity, protocol=PROTOCOL):
        self.refusal = None
        self.peer = enet.Peer(invite.host, invite.port, channels=3)
        self.invite = invite
        self._name, self._identity, self._protocol = name, identity, protocol
        self._keys = None
        self._seal = None
        self._heard_sealed = False

    def receive(self, milliseconds):
        """Carries the handshake on, and yields the bytes of each ServerMessage that has come."""
        for channel, packet in self.peer.receive(milliseconds):
            plain = self._seal.open(channel, packet) if self._seal else None
            self._heard_sealed |= plain is not None
            if channel == CONTROL and (plain is not None or not self._heard_sealed):
                self._control(packet if plain is None else plain)
            elif plain is not None:
                yield plain
        if self.peer.connected and not self._keys:
            self._say_hello()

    def send(self, channel, plain):
        flags = enet.UNSEQUENCED if channel == UNSEQUENCED else enet.RELIABLE
        self.peer.send(channel, self._seal.seal(channel, plain), flags)

    def say_goodbye(self):
        self.send(CONTROL, encode(GoodbyeT(), b"SKBY"))

    def _say_hello(self):
        self._keys = sodium.kx_keypair(os.urandom(32))
        hello = make(HelloT, protocol=self._protocol, key=self._keys.public)
        self.peer.send(CONTROL, encode(hello, b"SKHI"), enet.RELIABLE)

    def _control(self, message):
        if identifier_of(message) == b"SKNO":
            self.refusal = decode(RefusalT, message)
        elif identifier_of(message) == b"SKCH" and not self._seal:
            self._prove(decode(ChallengeT, message))
        elif identifier_of(message) == b"SKRO" and self._heard_sealed:
            secret = self._seal.open_secret(bytes(decode(RotationT, message).secret))
            self.invite = self.invite._replace(secret=secret)

    def _prove(self, challenge):
        server = bytes(challenge.identity)
        seal = Seal(self._keys, bytes(challenge.key), self._protocol, server, self.invite.secret)
        statement = b"skerry server" + seal.transcript
        signed = sodium.sign_verify_detached(bytes(challenge.signature), statement, server)
        fingerprint = sodium.generichash(server, size=16)
        if not signed or self.invite.fingerprint not in (None, fingerprint):
            raise ConnectionError("that is not the invite's server")
        self.invite = self.invite._replace(fingerprint=fingerprint)
        self._seal = seal
        signature = sodium.sign_detached(b"skerry identity" + self._seal.transcript, self._identity.secret)
        proof = make(ProofT, identity=self._identity.public, signature=signature, name=self._name)
        self.send(CONTROL, encode(proof, b"SKPR"))
