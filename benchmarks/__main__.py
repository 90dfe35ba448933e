"""Run the benchmarks: python -m benchmarks [--full] [PART ...]."""

import sys
from argparse import ArgumentParser
from importlib import import_module

PARTS = (
    "basics",
    "solver",
    "strength",
    "saving",
    "checking",
    "window",
    "web",
    "classroom",
    "analysis",
    "ultimate",
    "ladder",
    "site",
    "my_class",
)

parser = ArgumentParser(prog="benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (all)")
parser.add_argument("--full", action="store_true", help="longer caps and matches: about an hour")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
sys.stdout.reconfigure(line_buffering=True)
for part in arguments.parts or PARTS:
    print(f"\n== {part}")
    import_module(f"benchmarks.{part}").run(arguments.full)
