"""Hosts the largest horde on the real server while bots come and go, and fails unless its memory is flat."""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from command_line import build_programs, folder_of_programs, run, whole_number
from rig import MEGABYTE, Bots, Failure, Server, horde_scenario

LARGEST_HORDE = 131072
# A crashed bot's seat is held for a minute, so there are more seats than players.
SEATS = 32
PARTIES = 4
BOTS_A_PARTY = 2
CAPTURE_LIMIT_MIB = 256
# The horde is topped up with enemies that, like the scene's own, chase from anywhere.
CHASER = '{ "extends": "rusher", "name": "Chaser", "detection_range": 1024, "leash_radius": 1024 }'
MOST_GROWTH = 0.02
NOISE_BYTES = 2 * MEGABYTE


def memory_by_third(samples):
    """Returns the median of each third of the run. A median overlooks the moments when a buffer is full."""
    third = len(samples) // 3
    return [statistics.median(samples[i * third : (i + 1) * third]) for i in range(3)]


def is_flat(samples):
    """The first third is for buffers to reach their sizes. The last must be no higher than the middle."""
    _, middle, last = memory_by_third(samples)
    return last - middle <= max(MOST_GROWTH * middle, NOISE_BYTES)


class Party:
    """A process of bots that joins, stays a while, and quits or crashes, over and over."""

    def __init__(self, server, profile, pace, dice, counts):
        self.server = server
        self.profile = profile
        self.pace = pace
        self.dice = dice
        self.counts = counts
        self.bots = None
        self.move_at = 0

    def close(self):
        if self.bots:
            self.bots.kill()

    def update(self, now):
        if self.bots and not self.bots.running():
            raise Failure(f"bots exited with {self.bots.process.returncode}:\n{self.server.log()[-2000:]}")
        if now < self.move_at:
            return
        if self.bots:
            self.leave()
            self.move_at = now + self.pace * self.dice.uniform(0, 0.15)
        else:
            self.join()
            self.move_at = now + self.pace * self.dice.uniform(0.5, 1.5)

    def join(self):
        is_new = self.dice.random() < 0.5
        self.counts["new identities" if is_new else "known identities"] += BOTS_A_PARTY
        self.bots = Bots(self.server, BOTS_A_PARTY, [] if is_new else ["--profile", self.profile])

    def leave(self):
        if self.dice.random() < 0.25:
            self.counts["crashes"] += BOTS_A_PARTY
            self.bots.kill()
        else:
            self.counts["quits"] += BOTS_A_PARTY
            if self.bots.stop() is None:
                raise Failure("bots did not exit on SIGTERM")
        self.bots = None


def tend(server, enemies, counts):
    """Tops up the horde, and checks that the server is still recording, within its limit."""
    missing = enemies - int(server.metrics()["enemies"])
    if missing > 0:
        counts["enemies added"] += server.admin("spawn", "chaser", str(missing))["spawned"]
    if server.capture_bytes() > 1.25 * CAPTURE_LIMIT_MIB * 2**20:
        raise Failure(f"the captures take {server.capture_bytes() / MEGABYTE:.0f} MB, past their limit")
    newest = max((capture.st_mtime for capture in server.captures()), default=0)
    if time.time() - newest > 60:
        raise Failure(f"the server has stopped recording:\n{server.log()[-2000:]}")


def soak(server, profiles, arguments):
    """Returns the server's resident memory for each second."""
    counts = Counter()
    dice = random.Random(arguments.seed)
    # A short run hurries the bots, so that it too sees them come and go.
    pace = min(60, arguments.seconds / 4)
    report_every = max(arguments.seconds // 24, 5)
    samples = []
    with ExitStack() as stack:
        parties = [
            stack.enter_context(closing(Party(server, profiles / str(i), pace, dice, counts)))
            for i in range(PARTIES)
        ]
        began = time.monotonic()
        for second in range(1, arguments.seconds + 1):
            for party in parties:
                party.update(time.monotonic())
            if second % 10 == 0:
                tend(server, arguments.enemies, counts)
            time.sleep(max(began + second - time.monotonic(), 0))
            server.check_running()
            samples.append(server.memory("VmRSS"))
            if second % report_every == 0:
                report(server, second, samples[-1])
    print(", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return samples


def report(server, second, memory):
    status = server.admin("status")
    print(
        f"{second:6} s: {memory / MEGABYTE:6.1f} MB, {status['enemies']} enemies, "
        f"{status['players']} players, tick {status['tick']}, p99 {status['p99_tick_ms']:.1f} ms, "
        f"{server.capture_bytes() / MEGABYTE:.0f} MB of captures",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak-horde", description=__doc__)
    add = parser.add_argument
    add("seconds", nargs="?", type=whole_number(30), default=7200, help="how long to run (7200, two hours)")
    add("--enemies", type=whole_number(1), default=LARGEST_HORDE, metavar="N", help="the horde (131072)")
    add("--seed", type=whole_number(0), default=1, metavar="N", help="decides the comings and goings (1)")
    add("--programs", type=folder_of_programs, metavar="DIR", help="run these, and build nothing")
    arguments = parser.parse_args()
    programs = arguments.programs or build_programs()
    scenario = horde_scenario(programs, arguments.enemies)
    if scenario is None:
        raise Failure(f"skerry-bench cannot make a horde of {arguments.enemies}")

    with tempfile.TemporaryDirectory(prefix="skerry-soak-") as scratch:
        data = Path(scratch) / "data"
        (data / "enemies").mkdir(parents=True)
        (data / "enemies/chaser.json").write_text(CHASER)
        options = ["--data", data, "--max-players", str(SEATS), "--capture-limit", str(CAPTURE_LIMIT_MIB)]
        with Server(programs, scenario, options) as server:
            samples = soak(server, Path(scratch), arguments)
            peak = server.memory("VmHWM")
            if server.stop() is None or server.process.returncode != 0:
                raise Failure(f"the server did not stop cleanly:\n{server.log()[-2000:]}")

    thirds = ", ".join(f"{median / MEGABYTE:.1f}" for median in memory_by_third(samples))
    print(f"median memory in each third: {thirds} MB; peak {peak / MEGABYTE:.1f} MB")
    if not is_flat(samples):
        raise Failure("the server's memory is not flat")
    print("the server's memory is flat")


if __name__ == "__main__":
    run(main)
