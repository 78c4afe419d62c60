"""Checks a labeller's answers against their batch, and turns the quoted phrases into spans."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from .passage import LabelError, Other, Passage, Span, Use, inside, nearest

HEADING = re.compile(r"^## *(\d+)\s*$", re.MULTILINE)
LINE = re.compile(r"(?P<numbers>\d+(?: +\d+)*) *(?P<sign>[=+?x-])(?P<phrases>.*)")
PHRASE = re.compile(r"(?P<words>.+?)(?:#(?P<chosen>\d+(?:,\d+)*))?")
USES: dict[str, Use] = {"-": "none", "x": "not-anaphor", "+": "group", "?": "ambiguous"}


@dataclass(frozen=True)
class Phrase:
    """A quoted phrase's occurrences, and whether the labeller picked them by number."""

    words: str
    spans: list[Span]
    picked: bool


@dataclass(frozen=True)
class Line:
    numbers: list[int]
    sign: str
    phrases: list[Phrase]


def label_batch(batch: list[Passage], texts: list[str], answers: str) -> list[Passage]:
    """The batch with its labels. The error names every passage that has a fault."""
    preamble, *parts = HEADING.split(answers)
    if preamble.strip():
        raise LabelError("the answers must open with a heading such as `## 1`")
    numbers = [int(number) for number in parts[::2]]
    _require_each_once("passage", numbers, len(batch))
    labelled, faults = [], []
    for number, section in sorted(zip(numbers, parts[1::2], strict=True)):
        try:
            labelled.append(label(batch[number - 1], texts[number - 1], section))
        except LabelError as fault:
            faults.append(f"passage {number}: {fault}")
    if faults:
        raise LabelError("\n".join(faults))
    return labelled


def label(passage: Passage, text: str, section: str) -> Passage:
    rows = filter(None, map(str.strip, section.splitlines()))
    lines = [_line(row, text, passage.place.language) for row in rows]
    numbers = [number for line in lines for number in line.numbers]
    _require_each_once("anaphor", numbers, len(passage.anaphors))
    listed = [span for line in lines for phrase in line.phrases for span in phrase.spans]
    chains, others = [], []
    for line in lines:
        anaphors = [passage.anaphors[number - 1] for number in line.numbers]
        mentions = [_mentions(phrase, text, listed, passage.anaphors) for phrase in line.phrases]
        if line.sign == "=":
            chains.append(sorted(set(anaphors).union(*mentions)))
        else:
            use = USES[line.sign]
            others += [Other(a, use, [nearest(spans, a) for spans in mentions]) for a in anaphors]
    for (start, end), count in Counter(span for chain in chains for span in chain).items():
        if count > 1:
            raise LabelError(f"`{text[start:end]}` is given to two entities; pick with `#`")
    return replace(passage, chains=chains, others=sorted(others, key=lambda other: other.span))


def _require_each_once(what: str, numbers: list[int], count: int) -> None:
    given, wanted = Counter(numbers), Counter(range(1, count + 1))
    if missing := wanted - given:
        raise LabelError(f"no answer for {what} {', '.join(map(str, missing))}")
    if extra := given - wanted:
        raise LabelError(f"repeated or unknown {what} {', '.join(map(str, extra))}")


def _line(row: str, text: str, language: str) -> Line:
    match = LINE.fullmatch(row)
    if not match:
        raise LabelError(f"`{row}` is not numbers and then one of = + ? - x")
    sign = match["sign"]
    quoted = filter(None, (PHRASE.fullmatch(part.strip()) for part in match["phrases"].split("|")))
    phrases = [_phrase(phrase["words"], phrase["chosen"], text, language) for phrase in quoted]
    if sign in "-x" and phrases:
        raise LabelError(f"`{row}`: nothing may follow {sign}")
    if sign in "+?" and len(phrases) < 2:
        raise LabelError(f"`{row}`: {sign} needs two phrases or more")
    return Line([int(number) for number in match["numbers"].split()], sign, phrases)


def _phrase(words: str, chosen: str | None, text: str, language: str) -> Phrase:
    pattern = re.escape(words)
    if language == "en":
        pattern = rf"(?<![^\W_])(?i:{re.escape(words[0])}){re.escape(words[1:])}(?![^\W_])"
    spans = [match.span() for match in re.finditer(pattern, text)]
    if chosen:
        numbers = [int(number) for number in chosen.split(",")]
        if not all(1 <= number <= len(spans) for number in numbers):
            raise LabelError(f"`{words}#{chosen}`: the passage has it {len(spans)} times")
        spans = [spans[number - 1] for number in numbers]
    else:
        spans = [span for span in spans if _stands_alone(text, span)]
    if not spans:
        raise LabelError(f"`{words}` is not in the passage")
    return Phrase(words, spans, picked=bool(chosen))


def _stands_alone(text: str, span: Span) -> bool:
    """False for the tail of a Korean word, and for the stem of a plural."""
    start, end = span
    is_tail = start > 0 and re.fullmatch("[가-힣]{2}", text[start - 1 : start + 1])
    return not is_tail and not text.startswith(("들", "们", "們"), end)


def _is_swallowed(span: Span, text: str, listed: list[Span]) -> bool:
    """True for "Bennet" in "Mrs. Bennet". A possessor, as in "Bennet's wife", still names its own entity."""
    is_possessor = text.startswith(("'s", "’s", "的", "의"), span[1])
    return any(inside(span, other) and span != other and not (is_possessor and span[1] < other[1]) for other in listed)


def _mentions(phrase: Phrase, text: str, listed: list[Span], anaphors: list[Span]) -> list[Span]:
    """The occurrences that are not merely part of an anaphor or of a longer listed phrase."""
    spans = [span for span in phrase.spans if not any(inside(span, anaphor) for anaphor in anaphors)]
    if not phrase.picked:
        spans = [span for span in spans if not _is_swallowed(span, text, listed)]
    if not spans:
        raise LabelError(f"`{phrase.words}` is only ever part of an anaphor or a longer phrase")
    return spans
