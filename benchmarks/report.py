"""Timing and printing, for all the benchmarks."""

import os
import platform
import re
import resource
import sys
import time
from pathlib import Path


def timed(function, *arguments, **options):
    """The seconds that one call takes, and its answer."""
    started = time.perf_counter()
    answer = function(*arguments, **options)
    return time.perf_counter() - started, answer


def peak_megabytes():
    """The most memory that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def heading(title):
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cpu = model[1] if model else platform.processor()
    print(f"{title} ({cpu}, {os.cpu_count()} cores, Python {platform.python_version()})\n")


def at_least(measure, value, target, unit="×"):
    _row(measure, f"{value:,.1f}{unit}", f"≥ {target:,}{unit}", value >= target)


def at_most(measure, value, target, unit):
    _row(measure, f"{value:,.3g} {unit}", f"≤ {target:,} {unit}", value <= target)


def note(measure, value):
    print(f"{measure:<62}{value:>14}", flush=True)


def _row(measure, value, target, met):
    print(f"{measure:<62}{value:>14}   {target:<12}{'met' if met else 'MISSED'}", flush=True)
