"""Trains Referent's reader from a folder of corpora. Run the same command again to go on after a stop."""

import argparse
import logging
import math
import sys
import time
from pathlib import Path

from .corpus import CorpusError
from .labelling.passage import LabelError
from .paths import RESOLVER, Work
from .plan import Plan, PlanError
from .recipe import run

UNFINISHED = 75
"""The exit status at the time limit, as `EX_TEMPFAIL` in sysexits.h."""


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m referent_training", description=__doc__)
    parser.add_argument("plan", type=Path, help="such as plans/full.toml")
    parser.add_argument("corpora", type=Path, help="a folder of LANG/NAME.train.jsonl.gz")
    parser.add_argument("work", type=Path, help="a folder for tables, checkpoints and each stage's model")
    parser.add_argument("--output", type=Path, default=RESOLVER / "model", help="default: the resolver's model folder")
    parser.add_argument("--minutes", type=float, default=math.inf, help=f"then stop, with exit status {UNFINISHED}")
    options = parser.parse_args(arguments)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger(__package__).setLevel(logging.INFO)
    limit = time.monotonic() + 60 * options.minutes
    try:
        plan = Plan.read(options.plan)
        is_done = run(plan, options.corpora, Work(options.work), options.output, lambda: time.monotonic() >= limit)
    except (CorpusError, LabelError, OSError, PlanError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"Wrote the reader to {options.output}" if is_done else "Stopped at the time limit: run this again to go on")
    return 0 if is_done else UNFINISHED


if __name__ == "__main__":
    sys.exit(main())
