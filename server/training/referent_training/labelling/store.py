"""The labels kept in the project, as training documents."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..corpus import LANGUAGES, Document, Language
from ..corpus import Other as OtherRow
from . import composed
from .passage import LabelError, Other, Passage, Span, load
from .sources import Sources
from .written import example

LABELS = Path(__file__).resolve().parents[2] / "labels"


class Labelled(Document):
    """A document, and the corpus that it adds to, such as `ko/passages`."""

    corpus: str


def documents(corpora: Path, labels: Path = LABELS) -> Iterator[Labelled]:
    """Our labels in the form of `passages.train` and `written.train`, with a `corpus` key.

    Passages of a corpus that `corpora` lacks are left out with a warning. A corpus that has
    changed under its labels is an error. The second pass is never included.
    """
    sources = Sources(corpora)
    for language in LANGUAGES:
        yield from (_document(p, sources, language) for p in _passages(sources, language, labels))
        for kind, read in ("written", _example), ("composed", composed.passage):
            for path in sorted((labels / language / kind).glob("*.txt")):
                yield from _own_texts(path, language, read)


def _passages(sources: Sources, language: str, labels: Path) -> list[Passage]:
    """The first-pass passages whose text is at hand."""
    paths = sorted((labels / language / "passages").glob("*.jsonl"))
    stored = [passage for path in paths for passage in load(path)]
    absent = {passage.place.corpus for passage in stored} - sources.paths.keys()
    for corpus in sorted(absent):
        warnings.warn(f"{sources.folder} has no {corpus}.train, so its labels are skipped", stacklevel=2)
    return [passage for passage in stored if passage.place.corpus not in absent]


def _document(passage: Passage, sources: Sources, language: Language) -> Labelled:
    place = passage.place
    text = sources.text(place)
    return {
        "corpus": f"{language}/passages",
        "id": f"{place.document}#{place.start}-{place.end}",
        "lang": language,
        "genre": sources.documents(place.corpus)[place.document].get("genre", ""),
        "text": text,
        "chains": [_lists(chain) for chain in passage.chains],
        "anaphors": _lists(passage.anaphors),
        "others": [_other(other) for other in passage.others],
    }


def _other(other: Other) -> OtherRow:
    row: OtherRow = {"span": list(other.span), "use": other.use}
    if other.referents:
        row["referents"] = _lists(other.referents)
    return row


def _lists(spans: list[Span]) -> list[Sequence[int]]:
    return [list(span) for span in spans]


def _example(line: str, language: Language) -> Document:
    text, question = example(line)
    return {"id": "", "lang": language, "genre": "example", "text": text, "questions": [question]}


def _own_texts(path: Path, language: Language, read: Callable[[str, Language], Document]) -> Iterator[Labelled]:
    """The texts of one file, which belong to the corpus that its folder names."""
    kind = path.parent.name
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        try:
            document = read(line, language)
        except LabelError as fault:
            raise LabelError(f"{path}:{number}: {fault}") from None
        yield {**document, "corpus": f"{language}/{kind}", "id": f"{kind}-{language}-{path.stem}-{number}"}
