"""Corpora: `LANG/NAME.SPLIT.jsonl`, gzipped or not, with one document a line. Offsets count code points."""

import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

Language = Literal["en", "zh", "ko"]
LANGUAGES: tuple[Language, ...] = ("en", "zh", "ko")

Span = Sequence[int]
"""A start and an exclusive end."""


class Question(TypedDict):
    """A single labelled pronoun."""

    pronoun: Span
    right: list[Span]
    wrong: list[Span]
    ambiguous: NotRequired[bool]
    candidates: NotRequired[list[Span]]


class Other(TypedDict):
    """An anaphor that is in no chain."""

    span: Span
    use: Literal["none", "not-anaphor", "group", "ambiguous"]
    referents: NotRequired[list[Span]]


class Document(TypedDict):
    """A text, with whatever labels its corpus gives."""

    id: str
    lang: Language
    text: str
    genre: NotRequired[str]
    chains: NotRequired[list[list[Span]]]
    anaphors: NotRequired[list[Span]]
    others: NotRequired[list[Other]]
    questions: NotRequired[list[Question]]
    roles: NotRequired[list[tuple[int, int, str]]]
    kinds: NotRequired[list[tuple[int, int, str]]]
    types: NotRequired[dict[str, str]]


class CorpusError(Exception):
    """A corpus is missing or malformed."""


def read(path: Path) -> Iterator[Document]:
    """The documents of one file."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield _parse(line, f"{path}:{number}")


def _parse(line: str, place: str) -> Document:
    try:
        document: Document = json.loads(line)
    except json.JSONDecodeError as error:
        raise CorpusError(f"{place}: {error.msg}") from error
    if not isinstance(document, dict) or document.get("lang") not in LANGUAGES or "text" not in document:
        raise CorpusError(f"{place}: a document needs a `text`, and a `lang` of en, zh or ko")
    return document


def files(corpora: Path, split: str) -> dict[str, Path]:
    """The corpora that have a split, by names such as `en/passages`."""
    paths = sorted(path for ending in ("jsonl", "jsonl.gz") for path in corpora.glob(f"*/*.{split}.{ending}"))
    return {f"{path.parent.name}/{path.name.split('.')[0]}": path for path in paths}
