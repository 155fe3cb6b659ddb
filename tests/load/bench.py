"""Measures the real server, with real bots, on loopback and recording as usual."""

import argparse
import json
import math
import re
import time
from dataclasses import dataclass

from command_line import build_programs, folder_of_programs, run, whole_number
from rig import MEGABYTE, Bots, Failure, Server, horde_scenario, wait_for

# The most enemies that a build from before the limit was raised can hold.
EARLIER_LIMIT = 16384
# The server remembers a minute of ticks.
TICK_TIMES_EVERY = 40


@dataclass
class Case:
    enemies: int | None  # With None, the server hosts the bundled lands.
    bots: int
    with_joining: bool


CASES = {
    "horde": Case(65536, 8, with_joining=False),
    "crowd": Case(16384, 64, with_joining=True),
    "lands": Case(None, 64, with_joining=True),
}


def percentile(values, percent):
    """Returns the least value that this percentage of the values do not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


class TickLog:
    """Gathers the time of every tick from now on, if the server can tell them."""

    def __init__(self, server):
        self.server = server
        self.took_ms = []
        self.ended_ms = []
        self.read_at = time.monotonic()
        try:
            self.counted = server.admin("tick-times")["ticks"]
        except Failure:
            self.counted = None

    def read(self):
        self.read_at = time.monotonic()
        if self.counted is None:
            return
        recent = self.server.admin("tick-times")
        first_new = len(recent["took_us"]) - (recent["ticks"] - self.counted)
        if first_new < 0:
            raise Failure("some ticks were forgotten before they could be read")
        self.counted = recent["ticks"]
        for took, late in zip(recent["took_us"][first_new:], recent["late_us"][first_new:], strict=True):
            self.took_ms.append(took / 1000)
            self.ended_ms.append((took + late) / 1000)

    def figures(self):
        if not self.took_ms:
            return {}
        return {
            "median_ms": percentile(self.took_ms, 50),
            "p99_ms": percentile(self.took_ms, 99),
            "worst_ms": max(self.took_ms),
            "p99_after_due_ms": percentile(self.ended_ms, 99),
        }


def p99_bucket(rose):
    """Returns the bounds, in milliseconds, of the histogram's bucket that holds the 99th percentile."""
    lower = 0
    for name, within in rose.items():
        if bound := re.fullmatch(r'tick_duration_seconds_bucket\{le="(.+)"\}', name):
            upper = float(bound[1]) * 1000
            if within >= 0.99 * rose["tick_duration_seconds_count"]:
                return f"{lower:g} to {upper:g}" if math.isfinite(upper) else f"over {lower:g}"
            lower = upper
    raise Failure("the server's metrics have no histogram of ticks")


def samples_named(metrics, name):
    return [value for key, value in metrics.items() if key.startswith(name + "{")]


def watch(server, bots, case, seconds, started):
    """Measures for that long. A case with joining is watched from before the bots start."""
    began, before, ticks, server_cpu = started
    bots_cpu = 0 if case.with_joining else bots.cpu_seconds()
    joined_s = None
    rates = []
    while time.monotonic() - began < seconds:
        time.sleep(0.25 if joined_s is None else 1)
        after = server.metrics()
        rates += samples_named(after, "player_sent_bytes_per_second")
        if joined_s is None and after["players"] == case.bots:
            joined_s = time.monotonic() - began
        if time.monotonic() - ticks.read_at > TICK_TIMES_EVERY:
            ticks.read()
    if not bots.running():
        raise Failure(f"the bots exited with {bots.process.returncode}:\n{server.log()[-2000:]}")
    elapsed = time.monotonic() - began
    rose = {name: value - before.get(name, 0) for name, value in after.items()}
    count = max(rose["tick_duration_seconds_count"], 1)
    server_cpu = server.cpu_seconds() - server_cpu
    bots_cpu = bots.cpu_seconds() - bots_cpu
    ticks.read()
    return {
        "enemies_left": int(after["enemies"]),
        "players_left": int(after["players"]),
        "all_seated_s": joined_s if case.with_joining else None,
        "ticks_a_second": count / elapsed,
        "mean_ms": 1000 * rose["tick_duration_seconds_sum"] / count,
        **ticks.figures(),
        "p99_bucket_ms": p99_bucket(rose),
        "overruns": int(rose["tick_overruns_total"]),
        "server_cpu_ms_a_tick": 1000 * server_cpu / count,
        "bots_cpu_ms_a_tick": 1000 * bots_cpu / count,
        "mean_payload_kbit_s": rose["sent_bytes_total"] * 8 / 1000 / elapsed / case.bots,
        "most_with_headers_kbit_s": max(rates) * 8 / 1000 if rates else None,
        "stalest_s": max(samples_named(after, "staleness_worst_seconds"), default=None),
        "capture_mb": server.capture_bytes() / MEGABYTE,
        "peak_memory_mb": server.memory("VmHWM") / MEGABYTE,
    }


def start_watching(server):
    ticks = TickLog(server)
    return time.monotonic(), server.metrics(), ticks, server.cpu_seconds()


def measure(programs, case, arguments, options):
    enemies = case.enemies and (arguments.enemies or case.enemies)
    scenario = enemies and horde_scenario(programs, enemies)
    if enemies and scenario is None and programs == arguments.beside:
        enemies = EARLIER_LIMIT
        scenario = horde_scenario(programs, enemies)
    if enemies and scenario is None:
        raise Failure(f"{programs / 'skerry-bench'} cannot make a horde of {enemies}")
    with Server(programs, scenario, ["--max-players", str(case.bots), *options]) as server:
        started = start_watching(server) if case.with_joining else None
        with Bots(server, case.bots) as bots:
            if not case.with_joining:
                wait_for("the bots to join", lambda: server.metrics()["players"] == case.bots)
                time.sleep(arguments.warm_up)
                started = start_watching(server)
            figures = watch(server, bots, case, arguments.seconds, started)
            bots_exit = bots.stop()
        server.stop()
    exit_s = "over 60" if bots_exit is None else bots_exit
    return {"enemies": enemies, "bots": case.bots, **figures, "bots_exit_s": exit_s}


def print_table(name, columns):
    def cell(value):
        return "-" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)

    print(f"{name:26}" + "".join(f"{build:>14}" for build in columns))
    for key in max(columns.values(), key=len):
        print(f"  {key:24}" + "".join(f"{cell(figures.get(key)):>14}" for figures in columns.values()))
    print(flush=True)


def parse_arguments():
    parser = argparse.ArgumentParser(
        prog="scripts/bench-server",
        description=__doc__,
        epilog="horde is 65,536 enemies with 8 bots. crowd is 16,384 enemies with 64 bots, and lands is the "
        "bundled lands with 64 bots; in those two the joining is measured too.",
    )
    add = parser.add_argument
    add("seconds", nargs="?", type=whole_number(1), default=60, help="how long to measure each case (60)")
    add("--case", action="append", choices=CASES, help="measure only this case; it can be repeated")
    add("--enemies", type=whole_number(1), metavar="N", help="give the hordes another size")
    add("--warm-up", type=whole_number(0), default=20, metavar="S", help="let the horde gather first (20)")
    add("--beside", type=folder_of_programs, metavar="DIR", help="measure another build's programs too")
    add("--programs", type=folder_of_programs, metavar="DIR", help="measure these, and build nothing")
    add("--option", action="append", default=[], help="pass this to the server, as in --option=--threads=1")
    add("--json", action="store_true", help="print a line of JSON for each case and build")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    builds = {"this build": (arguments.programs or build_programs(), arguments.option)}
    if arguments.beside:
        builds["the other"] = (arguments.beside, [])
    for name in arguments.case or CASES:
        columns = {
            build: measure(programs, CASES[name], arguments, options)
            for build, (programs, options) in builds.items()
        }
        if arguments.json:
            for build, figures in columns.items():
                print(json.dumps({"case": name, "build": build, **figures}), flush=True)
        else:
            print_table(name, columns)


if __name__ == "__main__":
    run(main)
