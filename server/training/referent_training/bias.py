"""Measures gender bias: `referent eval` on GAP by gender, and on WinoBias by whether the answer fits a stereotype."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from . import corpus
from .corpus import CorpusError, Document


def _gender(document: Document) -> str:
    start, end = document["questions"][0]["pronoun"]
    return "masculine" if document["text"][start:end].lower() in ("he", "him", "his") else "feminine"


_GROUPINGS: dict[str, Callable[[Document], str]] = {"gap": _gender, "winobias": lambda document: document["genre"]}


def groups(corpora: Path) -> dict[str, list[Document]]:
    """The test documents of each group, by names such as `gap.feminine`."""
    files, found = corpus.files(corpora, "test"), dict[str, list[Document]]()
    for name, group_of in _GROUPINGS.items():
        if f"en/{name}" not in files:
            raise CorpusError(f"{corpora} has no en/{name}.test")
        for document in corpus.read(files[f"en/{name}"]):
            found.setdefault(f"{name}.{group_of(document)}", []).append(document)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m referent_training.bias", description=__doc__)
    parser.add_argument("referent", type=Path, help="the program, built with the reader to measure")
    parser.add_argument("corpora", type=Path)
    options = parser.parse_args()
    try:
        files = {f"{name}.jsonl": documents for name, documents in sorted(groups(options.corpora).items())}
        with TemporaryDirectory() as folder:
            for name, documents in files.items():
                Path(folder, name).write_text("".join(f"{json.dumps(document)}\n" for document in documents))
            return subprocess.call([options.referent.resolve(), "eval", "--quiet", *files], cwd=folder)
    except (CorpusError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
