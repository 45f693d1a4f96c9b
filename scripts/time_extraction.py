"""Time `extract` with each number of workers, on made-up signs. Each run is held to as many cores, so it needs Linux.

python scripts/time_extraction.py 1 4 16 [--pictures_each N] [-- OPTIONS OF EXTRACT]
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from viconsformer.data.synthetic import draw, make_up

DISTINCT_PICTURES = 8


def write_pictures(folder, count):
    rng = Random(0)
    pictures = [draw(make_up("shop", rng), rng) for _ in range(DISTINCT_PICTURES)]
    folder.mkdir()
    for index in range(count):
        pictures[index % len(pictures)].save(folder / f"{index}.jpg")


def seconds_to_extract(folder, workers, options):
    command = [sys.executable, "-m", "viconsformer", "extract", folder / "images", "--output", folder / "store"]
    use_cores = partial(os.sched_setaffinity, 0, sorted(os.sched_getaffinity(0))[:workers])
    start = perf_counter()
    subprocess.run([*command, "--workers", str(workers), *options], check=True, preexec_fn=use_cores)
    return perf_counter() - start


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("workers", type=int, nargs="+")
    parser.add_argument("--pictures_each", type=int, default=64, help="for each worker")
    own, _, options = " ".join(sys.argv[1:]).partition(" -- ")
    arguments = parser.parse_args(own.split())
    for workers in arguments.workers:
        count = workers * arguments.pictures_each
        with TemporaryDirectory() as scratch:
            write_pictures(Path(scratch, "images"), count)
            seconds = seconds_to_extract(Path(scratch), workers, options.split())
        print(f"{workers} workers: {count} pictures in {seconds:.1f} s, or {count / seconds:.2f} a second", flush=True)
