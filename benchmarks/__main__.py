"""Runs the groups named on the command line, or all of them, and prints one Markdown table."""

import os
import platform
import sys
from importlib import import_module

_GROUPS = ("solvers", "judge", "load", "scale", "bigclub", "races")

if __name__ == "__main__":
    if not set(groups := sys.argv[1:] or _GROUPS) <= set(_GROUPS):
        sys.exit(f"The groups are: {' '.join(_GROUPS)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Knightbot | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for group in groups:
        import_module(f"benchmarks.{group}").run()
