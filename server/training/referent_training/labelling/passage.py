"""A stretch of a corpus document with its anaphors marked, and the labels that it is given."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

Span = tuple[int, int]
"""Code points, end exclusive."""

Use = Literal["none", "not-anaphor", "group", "ambiguous"]


class LabelError(ValueError):
    """Labels that cannot be used. The message says where and why."""


@dataclass(frozen=True)
class Place:
    """Where a passage lies: all that the project keeps of a corpus's text."""

    corpus: str
    document: str
    start: int
    end: int
    sha256: str

    @property
    def language(self) -> str:
        return self.corpus.partition("/")[0]


@dataclass(frozen=True)
class Other:
    """An anaphor that belongs to no chain."""

    span: Span
    use: Use
    referents: list[Span] = field(default_factory=list)


@dataclass(frozen=True)
class Passage:
    """Spans count from the passage's start. Until it is labelled, only `anaphors` has any."""

    place: Place
    anaphors: list[Span] = field(default_factory=list)
    chains: list[list[Span]] = field(default_factory=list)
    others: list[Other] = field(default_factory=list)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def inside(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlap(these: Iterable[Span], those: list[Span]) -> bool:
    return any(a[0] < b[1] and b[0] < a[1] for a in these for b in those)


def nearest(spans: list[Span], anaphor: Span) -> Span:
    """The last one before the anaphor, or else the first after it."""
    return max((span for span in spans if span < anaphor), default=min(spans))


def marked(text: str, anaphors: list[Span]) -> str:
    """The passage as the labeller sees it: on one line, with its anaphors numbered."""
    for number, (start, end) in reversed(list(enumerate(anaphors, 1))):
        text = f"{text[:start]}⟦{text[start:end]}{number}⟧{text[end:]}"
    return re.sub(r"\s*\n\s*", " ¶ ", text)


def save(path: Path, passages: Iterable[Passage]) -> None:
    rows = (json.dumps(asdict(p), ensure_ascii=False, separators=(",", ":")) for p in passages)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


def load(path: Path) -> list[Passage]:
    return [_passage(json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]


def _passage(row: dict[str, Any]) -> Passage:
    return Passage(
        Place(**row["place"]),
        _spans(row["anaphors"]),
        [_spans(chain) for chain in row["chains"]],
        [Other(tuple(o["span"]), o["use"], _spans(o["referents"])) for o in row["others"]],
    )


def _spans(pairs: list[list[int]]) -> list[Span]:
    return [(start, end) for start, end in pairs]
