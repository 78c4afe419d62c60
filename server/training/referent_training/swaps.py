"""Twins of documents with other names, and often the other genders, so that the reader cannot lean on either."""

import re
import tomllib
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, cast

from .corpus import Document, Language
from .paths import RESOLVER
from .tokens import simplified

_WORD = {
    "en": r"[A-Za-z]+",
    # A name is taken only before a case particle or a title, since many Korean names are also ordinary words.
    "ko": r"(?<![가-힣])(?:(?:{gendered})(?=[은는이가을를의와과도]?\b|에게)"
    r"|[김이박최정강조윤장임]?(?P<given>[가-힣]{{2}})(?=[은는이가을를의와과]\b|에게| 씨))",
    "zh": r"(?<![其吉])(?!他[们人])(?:{gendered})",
}
_NOT_A_NOUN_NEXT = re.compile(
    r"\s*[^\w\s-]|\s*$|\s+(?:a|an|the|and|or|but|to|in|on|at|of|for|from|with|by|as|that|into|about|up|down|out|off"
    r"|again|so|if|when|how|what|his|her|is|was)\b"
)

Edit = tuple[int, int, str]


class Kind(NamedTuple):
    """What a name must share with the one that it replaces."""

    is_female: bool
    ends_in_vowel: bool
    """For Korean, whose particles depend on it."""


def twin(document: Document, random: Random, flip: bool) -> Document:
    """The document with each known given name replaced throughout, and its labels moved to match."""
    language, text = document["lang"], document["text"]
    text = simplified(text) if language == "zh" else text
    names: dict[str, str] = {}
    edits: list[Edit] = []
    for word in _pattern(language).finditer(text):
        part = word.lastgroup or 0
        if kind := _kinds(language).get(word[part]):
            if word[part] not in names:
                wanted = kind._replace(is_female=kind.is_female != flip)
                names[word[part]] = random.choice(_names_like(language, wanted))
            edits.append((*word.span(part), names[word[part]]))
        elif flip and word[0].lower() in _counterparts(language):
            edits.append((*word.span(), _counterpart(language, word)))
    return edited(document, text, edits)


def _counterpart(language: Language, word: re.Match[str]) -> str:
    swapped = _counterparts(language)[word[0].lower()]
    if is_determiner(word.string, *word.span()):
        swapped = "his" if word[0].lower() == "her" else "her"
    return swapped.capitalize() if word[0][0].isupper() else swapped


def is_determiner(text: str, start: int, end: int) -> bool:
    """Whether a word is "his" or "her" as in "her book"."""
    return text[start:end].lower() in ("her", "his") and not _NOT_A_NOUN_NEXT.match(text, end)


def edited(document: Document, text: str, edits: list[Edit]) -> Document:
    """A document with edits made to its text, which must be in order, and its labels moved to match."""
    ends = [end for _, end, _ in edits]
    growth = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]

    def moved(value: Any) -> Any:
        """Every number in a document's labels is an offset."""
        if isinstance(value, dict):
            return {key: moved(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [moved(item) for item in value]
        return value + growth[bisect_right(ends, value)] if type(value) is int else value

    kept_from = [0, *ends]
    pieces = [text[kept:start] + new for kept, (start, _, new) in zip(kept_from, edits, strict=False)]
    types = {
        "-".join(str(moved(int(offset))) for offset in span.split("-")): kind
        for span, kind in document.get("types", {}).items()
    }
    return cast(Document, moved(document) | {"text": "".join(pieces) + text[kept_from[-1] :], "types": types})


@cache
def _counterparts(language: Language) -> dict[str, str]:
    """A word that is in several pairs takes its first."""
    listed = tomllib.loads(Path(__file__).with_name("gendered.toml").read_text("utf-8"))[language]
    pairs = [pair.split("/") for pair in reversed(listed.split())]
    return {word: other for pair in pairs for word, other in (pair, pair[::-1])}


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    gendered = "|".join(sorted(_counterparts(language), key=len, reverse=True))
    return re.compile(_WORD[language].format(gendered=gendered))


def _table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (RESOLVER / "data" / name).read_text("utf-8").splitlines()[1:]]


@cache
def _female_shares(language: Language) -> dict[str, float]:
    """For the resolver's given names that are no common words, the share of their bearers who are women."""
    if language == "zh":
        return {}
    if language == "en":
        common = {row[0] for row in _table("en/common-words.tsv")}
    else:
        common = {row[0] for row in _table("ko/nouns.tsv") if "proper" not in row}
        common |= {row[0] for row in _table("ko/not-nouns.tsv")}
    rows = _table(f"{language}/given-names.tsv")
    return {name.capitalize(): float(share) for name, share in rows if name not in common}


@cache
def given_names(language: Language, is_unisex: bool) -> list[str]:
    return [name for name, share in _female_shares(language).items() if (0.05 <= share <= 0.95) == is_unisex]


@cache
def _kinds(language: Language) -> dict[str, Kind]:
    def ends_in_vowel(name: str) -> bool:
        return language == "ko" and (ord(name[-1]) - ord("가")) % 28 == 0

    shares = _female_shares(language)
    return {name: Kind(shares[name] > 0.5, ends_in_vowel(name)) for name in given_names(language, is_unisex=False)}


@cache
def _names_like(language: Language, kind: Kind) -> list[str]:
    return [name for name, its_kind in _kinds(language).items() if its_kind == kind]
