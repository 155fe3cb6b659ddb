"""The client of docs/contributors/protocol.md against the real skerry-server, which is taken from PATH."""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from skerry.proto.EventType import EventType
from skerry.proto.handshake.Reason import Reason
from skerry.proto.RequestKind import RequestKind
from skerry.proto.Tile import Tile

from client import sodium
from client.connection import PROTOCOL, UNSEQUENCED, Connection
from client.invite import Invite
from client.player import Player
from client.seal import Seal

MANUAL = Path(__file__).parents[2] / "docs" / "contributors" / "protocol.md"
PATIENCE_SECONDS = 60
QUARTER_TURN = 16384


def new_identity():
    return sodium.sign_keypair(os.urandom(32))


class WorkedExample(unittest.TestCase):
    def test_the_bytes_in_the_manual_are_those_of_this_client(self):
        rows = re.findall(r"^\| (.+) \| `([0-9a-f]{32,})` \|$", MANUAL.read_text(), re.MULTILINE)
        secret, client_public, server_public, server, fingerprint, to_server, to_client, rotation, sealed = (
            bytes.fromhex(digits) for _, digits in rows
        )
        keys = sodium.kx_keypair(bytes([1] * 32))
        seal = Seal(keys, server_public, PROTOCOL, server, secret)
        seal.seal(UNSEQUENCED, b"")
        self.assertEqual((keys.public, seal.to_server, seal.to_client), (client_public, to_server, to_client))
        self.assertEqual(seal.seal(UNSEQUENCED, b"ahoy"), sealed)
        self.assertEqual((sodium.generichash(server, size=16), seal.rotation_key), (fingerprint, rotation))


class AgainstTheServer(unittest.TestCase):
    def host(self, enemies=None):
        """With enemies it hosts an arena whose player starts at (5, 5); with none, the bundled game."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.state_dir = folder / "state"
        command = ["skerry-server", "--bind", "127.0.0.1", "--port", "0", "--state-dir", self.state_dir]
        if enemies is not None:
            players = [{"at": [5, 5], "invulnerable": True}]
            scenario = {"seconds": 1, "arena": {"size": [90, 60]}, "players": players, "enemies": enemies}
            (folder / "arena.json").write_text(json.dumps(scenario))
            command += ["--scenario", folder / "arena.json"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = self.enterContext(subprocess.Popen([*command, "--stop-with-stdin"], text=True, **pipes))
        self.addCleanup(self.server.terminate)
        self.invite = Invite.parse(self.server.stdout.readline().removeprefix("invite: ").strip())

    def dial(self, invite=None, identity=None, protocol=PROTOCOL):
        connection = Connection(invite or self.invite, "Monty", identity or new_identity(), protocol)
        self.addCleanup(connection.peer.close)
        return Player(connection)

    def join(self, identity=None):
        player = self.dial(identity=identity)
        self.play(player, until=lambda: player.character)
        return player

    def play(self, player, until, **controls):
        limit = time.monotonic() + PATIENCE_SECONDS
        while not until():
            self.assertLess(time.monotonic(), limit, "it never came to pass")
            player.tick(**controls)

    def walk(self, player, ticks, **controls):
        """Returns once the state shows all of the walk."""
        for _ in range(ticks):
            player.tick(**controls)
        last = player.inputs_sent
        self.play(player, until=lambda: player.state.applied_input >= last)

    def refusal(self, player):
        self.play(player, until=lambda: player.connection.refusal)
        return player.connection.refusal

    def test_it_joins_the_bundled_game_at_home_and_sees_the_guards(self):
        self.host()
        player = self.join()
        self.play(player, until=lambda: player.state.enemies and player.roster)
        tiles, at = player.state.catalogue.map, player.character.at
        self.assertEqual(tiles.tiles[at.y // 1000 * tiles.width + at.x // 1000], Tile.home)
        self.assertEqual([(member.seat, member.name) for member in player.roster], [(0, b"Monty")])

    def test_it_reads_every_enemy_of_several_pages_where_it_was_put(self):
        places = [(40.5 + 4 * column, 20.25 + 4 * row) for column in range(10) for row in range(8)]
        self.host([{"id": "poison_lily", "at": place, "facing": 90} for place in places])
        player = self.join()
        self.play(player, until=lambda: len(player.state.enemies) == len(places))
        enemies = player.state.enemies
        self.assertCountEqual([(enemy.x, enemy.y) for enemy in enemies], places)
        self.assertEqual({(e.kind, e.facing, e.health) for e in enemies}, {("poison_lily", 90, 1)})
        self.assertEqual(len({enemy.actor_id for enemy in enemies}), len(places))

    def test_each_input_walks_one_tick_at_the_speed_in_the_catalogue(self):
        self.host([])
        player = self.join()
        self.walk(player, 12, moveY=127, aim=QUARTER_TURN)
        stride = player.state.catalogue.player.speed / 30
        self.assertEqual(player.character.at.x, 5000)
        self.assertAlmostEqual(player.character.at.y, 5000 + 12 * stride, delta=12)

    def test_an_enemy_comes_and_hits_it_and_is_gone_once_struck_down(self):
        self.host([{"id": "rusher", "at": [9, 5], "facing": 180, "set": {"hp": 1}}])
        player = self.join()

        def events(kind):
            return [(e.source, e.target) for e in player.state.events.values() if e.type == kind]

        self.play(player, until=lambda: events(EventType.hit))
        (rusher,), own_id = player.state.enemies, player.character.actorId
        self.assertLess(rusher.x, 9)
        self.assertEqual(events(EventType.hit)[0], (rusher.actor_id, own_id))
        self.play(player, until=lambda: not player.state.enemies, strike=True)
        self.assertEqual(events(EventType.died), [(own_id, rusher.actor_id)])

    def test_its_chat_comes_back_with_its_seat(self):
        self.host([])
        player = self.join()
        player.say("på land")
        self.play(player, until=lambda: any(line.seat == 0 for line in player.chat))
        self.assertEqual(player.chat[-1].text.decode(), "på land")

    def test_it_follows_its_score_on_the_board_and_is_told_why_a_request_is_refused(self):
        self.host([{"id": "rusher", "at": [6.5, 5], "facing": 180, "set": {"hp": 1}}])
        player = self.join()
        self.play(player, until=lambda: player.board.whole and 0 in player.board.seats)
        self.play(player, until=lambda: player.board.seats[0].score.kills == 1, strike=True)
        player.request(RequestKind.give_up)
        self.play(player, until=lambda: player.chat)
        self.assertIn("down", player.chat[-1].text.decode())

    def test_its_identity_takes_its_character_back_until_it_says_goodbye(self):
        self.host([])
        identity = new_identity()
        first = self.join(identity)
        self.walk(first, 6, moveX=127)
        second = self.join(identity)
        self.assertTrue(second.welcome.resumed)
        self.assertEqual(second.character.at.x, first.character.at.x)
        self.assertEqual(self.refusal(first).reason, Reason.Replaced)

        second.connection.say_goodbye()
        self.play(second, until=lambda: second.connection.peer.ended)
        self.assertFalse(self.join(identity).welcome.resumed)

    def test_it_goes_no_further_with_a_server_that_is_not_the_invites(self):
        self.host([])
        with self.assertRaisesRegex(ConnectionError, "not the invite's server"):
            self.refusal(self.dial(invite=self.invite._replace(fingerprint=bytes(16))))

    def test_it_is_sent_a_rotated_secret_that_lets_a_newcomer_in(self):
        self.host([])
        player = self.join()
        rotate = ["skerry-server", "admin", "--state-dir", self.state_dir, "rotate-invite"]
        with subprocess.Popen(rotate, stdout=subprocess.DEVNULL):
            self.play(player, until=lambda: player.connection.invite.secret != self.invite.secret)
        self.invite = player.connection.invite
        self.assertFalse(self.join().welcome.resumed)

    def test_it_reads_refusals_both_unsealed_and_sealed(self):
        self.host([])
        stranger = self.dial(invite=self.invite._replace(secret=bytes(16)))
        self.assertEqual(self.refusal(stranger).reason, Reason.WrongInvite)
        for other in (1, PROTOCOL + 1):
            refusal = self.refusal(self.dial(protocol=other))
            self.assertEqual((refusal.reason, refusal.protocol), (Reason.Version, PROTOCOL))
        player = self.join()
        self.server.terminate()
        self.assertEqual(self.refusal(player).reason, Reason.Stopping)


if __name__ == "__main__":
    unittest.main()
