"""What the pages of one epoch add up to: enemies, players and events."""

from typing import NamedTuple


class Enemy(NamedTuple):
    """In tiles and degrees, with `health` from 0 to 1."""

    actor_id: int
    kind: str
    x: float
    y: float
    facing: float
    health: float


class State:
    def __init__(self, catalogue):
        self.catalogue = catalogue
        self.tick = 0
        self.applied_input = 0
        self.players = {}  # by seat
        self.events = {}  # by tick and number
        self._blocks = {}

    @property
    def enemies(self):
        return [enemy for index in sorted(self._blocks) for enemy in self._blocks[index]]

    def apply(self, page):
        if page.epoch != self.catalogue.epoch or page.tick < self.tick:
            return
        self.tick, self.applied_input = page.tick, page.appliedInput
        self._blocks = {index: block for index, block in self._blocks.items() if index < page.blockCount}
        for block in page.blocks or ():
            self._blocks[block.index] = list(map(self._enemy, block.transforms or (), block.nets or ()))
        if span := page.players:
            kept = {seat: one for seat, one in self.players.items() if not span.first <= seat <= span.last}
            self.players = kept | {player.seat: player for player in span.items or ()}
        for event in page.events or ():
            self.events[page.tick - event.age, event.number] = event

    def _enemy(self, transform, net):
        return Enemy(
            actor_id=net.actorId,
            kind=self.catalogue.archetypes[net.archetype].id.decode(),
            x=transform.x / 64,
            y=transform.y / 64,
            facing=transform.facing * 360 / 256,
            health=net.health / 255,
        )
