"""Starts the real server and real bots on loopback, and reads what they and the system say of them."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

MEGABYTE = 1e6


class Failure(Exception):
    """Something went wrong that ends the run."""


def wait_for(what, condition, patience=120):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting for {what}")
        time.sleep(0.1)
    return result


def horde_scenario(programs, enemies):
    """Returns the benchmark's horde as these programs write it, or None if it is too large for them."""
    command = [programs / "skerry-bench", "--scene", "horde", "--enemies", str(enemies), "--print-scenario"]
    printed = subprocess.run(command, capture_output=True, text=True)
    return printed.stdout if printed.returncode == 0 else None


class Program:
    """A child process, which is killed on leaving a `with` block if it still runs."""

    def __init__(self, command, **streams):
        self.process = subprocess.Popen(command, text=True, **streams)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def running(self):
        return self.process.poll() is None

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory(self, field):
        """Returns in bytes a field such as VmRSS, the resident memory, or VmHWM, its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"^{field}:\s+(\d+) kB", status, re.MULTILINE)[1]) * 1024

    def stop(self, patience=60):
        """Sends SIGTERM, and returns the seconds until the exit, or None if it did not come."""
        began = time.monotonic()
        self.process.terminate()
        try:
            self.process.wait(patience)
        except subprocess.TimeoutExpired:
            return None
        return time.monotonic() - began

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server(Program):
    """A server with a folder of its own. It records a capture, as it does by default."""

    def __init__(self, programs, scenario, options):
        self.programs = programs
        self.scratch = tempfile.TemporaryDirectory(prefix="skerry-load-")
        self.folder = Path(self.scratch.name)
        self.state = self.folder / "state"
        command = [programs / "skerry-server", "--bind", "127.0.0.1", "--port", "0", "--seed", "1"]
        command += ["--metrics", "127.0.0.1:0", "--state-dir", self.state, *options]
        if scenario is not None:
            (self.folder / "scenario.json").write_text(scenario)
            command += ["--scenario", self.folder / "scenario.json"]
        with (self.folder / "log").open("w") as log:
            super().__init__(command, stdout=subprocess.DEVNULL, stderr=log)

    def __enter__(self):
        try:
            self.metrics_port = int(wait_for("the server to start", self._announced_port)[1])
            self.invite = self.admin("invite")["local"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.scratch.cleanup()

    def _announced_port(self):
        self.check_running()
        return re.search(r"metrics are at http://127\.0\.0\.1:(\d+)/", self.log())

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def check_running(self):
        if not self.running():
            raise Failure(f"the server exited with {self.process.returncode}:\n{self.log()[-2000:]}")

    def admin(self, *words):
        command = [self.programs / "skerry-server", "admin", "--state-dir", self.state, "--timeout", "60"]
        answer = subprocess.run([*command, "--json", *words], capture_output=True, text=True)
        if answer.returncode != 0:
            self.check_running()
            raise Failure(f"admin {' '.join(words)}: {answer.stderr.strip()}")
        return json.loads(answer.stdout)

    def metrics(self):
        """Returns each sample by its name, without `skerry_` and with any labels."""
        self.check_running()
        connection = http.client.HTTPConnection("127.0.0.1", self.metrics_port, timeout=60)
        connection.request("GET", "/metrics")
        page = connection.getresponse().read().decode()
        connection.close()
        return {name: float(value) for name, value in re.findall(r"^skerry_(\S+) (\S+)$", page, re.MULTILINE)}

    def captures(self):
        """Gives the status of each capture's file. The server may prune one meanwhile."""
        for capture in self.state.glob("captures/*.skcap"):
            with suppress(FileNotFoundError):
                yield capture.stat()

    def capture_bytes(self):
        return sum(capture.st_size for capture in self.captures())


class Bots(Program):
    """Bots in one process. They stand for other people's machines, so they give way to the server."""

    def __init__(self, server, count, options=()):
        command = ["nice", server.programs / "skerry-bot", "-", "--count", str(count), *options]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.process.stdin.write(server.invite + "\n")
        self.process.stdin.close()
