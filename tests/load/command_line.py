"""What the command lines of the benchmark and the soak have in common."""

import argparse
import signal
import subprocess
import sys
from pathlib import Path

from rig import Failure

PROGRAMS = ("skerry-server", "skerry-bot", "skerry-bench")


def whole_number(least):
    def number(text):
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not {text!r}")
        return int(text)

    return number


def folder_of_programs(text):
    for program in PROGRAMS:
        if not (Path(text) / program).is_file():
            raise argparse.ArgumentTypeError(f"{text} has no {program}")
    return Path(text).resolve()


def build_programs():
    """Builds this checkout's programs, and returns their folder."""
    root = Path(__file__).resolve().parents[2]
    if subprocess.run([root / "scripts/build", *PROGRAMS], stdout=sys.stderr).returncode != 0:
        raise Failure("the build failed")
    return root / "build/bin"


def run(main):
    """Runs `main` so that a signal, like a failure, unwinds it and so ends the programs that it started."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except Failure as failure:
        sys.exit(f"failed: {failure}")
    except KeyboardInterrupt:
        sys.exit("interrupted")
