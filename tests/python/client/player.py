"""A seat at a game: the server's messages in, inputs and chat out."""

import time
from collections import deque

from skerry.proto.Catalogue import CatalogueT
from skerry.proto.ClientBody import ClientBody
from skerry.proto.ClientMessage import ClientMessageT
from skerry.proto.Input import InputT
from skerry.proto.Inputs import InputsT
from skerry.proto.Request import RequestT
from skerry.proto.Say import SayT
from skerry.proto.ServerBody import ServerBody
from skerry.proto.ServerMessage import ServerMessageT

from .board import Board
from .connection import RELIABLE, UNSEQUENCED
from .state import State
from .tables import decode, encode, make

TICK_SECONDS = 1 / 30
REPEATED_INPUTS = 4


class Player:
    def __init__(self, connection):
        self.connection = connection
        self.welcome = None
        self.state = None
        self.board = None
        self.roster = []
        self.chat = []
        self.inputs_sent = 0
        self._recent_inputs = deque(maxlen=REPEATED_INPUTS)
        self._catalogue_bytes = b""

    @property
    def character(self):
        return self.state.players.get(self.welcome.seat) if self.welcome and self.state else None

    def tick(self, **controls):
        """Sends one input, with these of its fields set, and listens for a tick."""
        if self.character:
            self._send_input(make(InputT, viewTick=self.state.tick, **controls))
        elif self.welcome:
            self.connection.send(UNSEQUENCED, b"")
        end = time.monotonic() + TICK_SECONDS
        while (left := end - time.monotonic()) > 0:
            for message in self.connection.receive(round(left * 1000)):
                self._hear(decode(ServerMessageT, message))

    def say(self, text):
        self._send(RELIABLE, ClientBody.Say, make(SayT, text=text))

    def request(self, kind, **fields):
        request = make(RequestT, kind=kind, epoch=self.state.catalogue.epoch, **fields)
        self._send(RELIABLE, ClientBody.Request, request)

    def _send_input(self, new_input):
        self._recent_inputs.append(new_input)
        self.inputs_sent += 1
        first = self.inputs_sent - len(self._recent_inputs) + 1
        inputs = make(InputsT, firstSequence=first, inputs=list(self._recent_inputs))
        self._send(UNSEQUENCED, ClientBody.Inputs, inputs)

    def _send(self, channel, kind, body):
        self.connection.send(channel, encode(make(ClientMessageT, bodyType=kind, body=body)))

    def _hear(self, message):
        match message.bodyType:
            case ServerBody.Welcome:
                self.welcome = message.body
            case ServerBody.CataloguePiece:
                self._add_piece(message.body)
            case ServerBody.Roster:
                self.roster = message.body.members or []
            case ServerBody.Chat:
                self.chat.append(message.body)
            case ServerBody.BoardPart:
                self.board.apply(message.body)
            case ServerBody.Page if self.state:
                self.state.apply(message.body)

    def _add_piece(self, piece):
        self._catalogue_bytes = self._catalogue_bytes[: piece.offset] + bytes(piece.bytes)
        if len(self._catalogue_bytes) == piece.total:
            self.state = State(decode(CatalogueT, self._catalogue_bytes))
            self.board = Board()
