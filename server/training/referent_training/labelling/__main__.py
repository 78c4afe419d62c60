"""The labelling commands. docs/labelling.md shows them in use."""

import argparse
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from ..corpus import LANGUAGES, CorpusError
from . import agreement, batches, store
from .answers import label_batch
from .doubt import opinions
from .passage import LabelError, load, save
from .sources import Sources


def batch(args: argparse.Namespace) -> None:
    """Make batches of the passages that the product doubts most."""
    sources, rng = Sources(args.corpora), random.Random(args.seed)
    corpora = [f"{args.language}/{name}" for name in args.sources]
    wanted = batches.Wanted(args.length, args.pronouns, args.quotations)
    labelled = list(batches.labelled_documents(args.corpora, args.language, args.labels))
    found = list(batches.candidates(sources, corpora, wanted, labelled))
    if not found:
        raise LabelError("no unlabelled passage has what was asked for")
    pool = rng.sample(found, min(args.pool, len(found)))
    heard = opinions(args.referent, [sources.text(place) for place in pool])
    chosen = batches.most_doubted(pool, heard, args.keep)
    for number, dealt in enumerate(batches.deal(chosen, args.anaphors, rng), 1):
        batches.write(dealt, sources, Path(f"{args.out}-{number:02}"))
    anaphors = sum(len(passage.anaphors) for passage in chosen)
    print(f"{len(found)} passages fit, {len(pool)} read, {len(chosen)} kept, {anaphors} anaphors")


def check(args: argparse.Namespace) -> None:
    """Check NAME.ans against the NAME.jsonl beside it, and store the labels."""
    sources, manifest = Sources(args.corpora), args.answers.with_suffix(".jsonl")
    passages = load(manifest)
    texts = [sources.text(passage.place) for passage in passages]
    labelled = label_batch(passages, texts, args.answers.read_text(encoding="utf-8-sig"))
    folder = args.labels / passages[0].place.language / ("second" if args.second else "passages")
    save(folder / manifest.name, labelled)
    print(f"{manifest.stem}: stored {sum(len(p.anaphors) for p in labelled)} anaphors")


def agree(args: argparse.Namespace) -> None:
    """Compare two stored labellings of one batch."""
    print(agreement.report(agreement.pair(load(args.first), load(args.second))))


def count(args: argparse.Namespace) -> None:
    """Read every label as training does, and count them."""
    texts: Counter[str] = Counter()
    anaphors: Counter[str] = Counter()
    for document in store.documents(args.corpora, args.labels):
        kind = f"{document['corpus']} ({document['genre']})"
        texts[kind] += 1
        anaphors[kind] += len(document.get("anaphors") or document["questions"])
    for kind in sorted(texts):
        print(f"{kind}: {texts[kind]} texts, {anaphors[kind]} anaphors")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m referent_training.labelling")
    commands = parser.add_subparsers(required=True)
    of = {}
    for run in (batch, check, agree, count):
        of[run] = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        of[run].set_defaults(run=run)
    for run in (batch, check, count):
        of[run].add_argument("--corpora", type=Path, required=True, help="the folder of corpora")
        of[run].add_argument("--labels", type=Path, default=store.LABELS, help="our labels")
    _add_batch_options(of[batch])
    of[check].add_argument("answers", type=Path)
    of[check].add_argument("--second", action="store_true", help="keep them out of training")
    of[agree].add_argument("first", type=Path)
    of[agree].add_argument("second", type=Path)
    return parser


def _add_batch_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("language", choices=LANGUAGES)
    add("sources", nargs="+", help="raw corpora, such as raw-wikinews")
    add("--referent", type=Path, required=True, help="the product's binary")
    add("--out", required=True, help="writes OUT-01.txt, OUT-01.jsonl, and so on")
    add("--length", type=int, default=700, help="characters in a passage")
    add("--pronouns", type=int, default=3, help="personal pronouns in a passage, at least")
    add("--quotations", type=int, default=0, help="quotations in a passage, at least")
    add("--pool", type=int, default=100, help="passages for the product to read")
    add("--keep", type=int, default=50, help="the most doubted of them to keep")
    add("--anaphors", type=int, default=150, help="anaphors in a batch")
    add("--seed", type=int, default=0)


def main(argv: list[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (LabelError, CorpusError, OSError, UnicodeError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
