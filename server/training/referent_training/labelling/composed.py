"""Reads the passages that we write ourselves, in which every anaphor and every mention of its referent is marked."""

import re
from collections import defaultdict

from ..corpus import Document, Language, Other, Span
from .passage import LabelError, nearest

MARK = re.compile(r"(?P<open>[\[{])|\|(?P<label>-|[a-z](?:[+?][a-z])*)(?P<close>[]}])|(?P<stray>[]}|])")
CLOSERS = {"[": "]", "{": "}"}


def passage(line: str, language: Language) -> Document:
    """The document of `[Ann|a] met [{her|a} aunt|b], and {they|a+b} went in.` It has no `id` yet."""
    text, phrases, anaphors = _unmark(re.sub(r"\s*¶\s*", "\n", line.strip()))
    chains: dict[str, list[Span]] = defaultdict(list)
    others: list[Other] = []
    for span, label in anaphors:
        names = re.split(r"[+?]", label)
        if label == "-":
            others.append({"span": list(span), "use": "none"})
        elif len(names) == 1:
            chains[label].append(list(span))
        elif unnamed := [name for name in names if name not in phrases]:
            raise LabelError(f"no phrase is marked {unnamed[0]}")
        else:
            referents: list[Span] = [list(nearest(phrases[name], span)) for name in names]
            others.append({"span": list(span), "use": "group" if "+" in label else "ambiguous", "referents": referents})
    for label, spans in phrases.items():
        chains[label] += map(list, spans)
    if not anaphors:
        raise LabelError("the line has no {anaphor|a}")
    return {
        "id": "",
        "lang": language,
        "genre": "passage",
        "text": text,
        "chains": [sorted(chain, key=tuple) for chain in chains.values()],
        "anaphors": [list(span) for span, _ in anaphors],
        "others": others,
    }


def _unmark(source: str) -> tuple[str, dict[str, list[tuple[int, int]]], list[tuple[tuple[int, int], str]]]:
    """The bare text, the phrases of each entity, and the anaphors with their labels."""
    text, done, opened = "", 0, []
    phrases, anaphors = defaultdict(list), []
    for mark in MARK.finditer(source):
        text, done = text + source[done : mark.start()], mark.end()
        if mark["open"]:
            opened.append((CLOSERS[mark["open"]], len(text)))
            continue
        if not opened or opened[-1][0] != mark["close"] or opened[-1][1] == len(text):
            raise LabelError(f"the mark after “{text[-12:]}” is malformed")
        span = opened.pop()[1], len(text)
        if mark["close"] == "}":
            anaphors.append((span, mark["label"]))
        elif mark["label"].isalpha():
            phrases[mark["label"]].append(span)
        else:
            raise LabelError(f"the phrase “{text[span[0] :]}” needs one letter")
    if opened:
        raise LabelError("a bracket or a brace is not closed")
    return text + source[done:], phrases, anaphors
