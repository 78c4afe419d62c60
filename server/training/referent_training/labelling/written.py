"""Reads the examples that we write ourselves: a verdict, and a text marked inline."""

import re

from ..corpus import Question
from .passage import LabelError, Span, nearest

MARK = re.compile(r"\[(?P<role>[AB]) (?P<phrase>[^][{}]+)\]|\{(?P<pronoun>[^][{}]+)\}")


def example(line: str) -> tuple[str, Question]:
    """The bare text of `B [A Ann] blamed [B Bea] because {she} was late.`, and its question."""
    verdict, _, source = line.strip().partition(" ")
    if verdict not in ("?", "A", "B"):
        raise LabelError("the line must open with ?, A or B")
    text, spans = _unmark(source)
    if re.search(r"[][{}]", text):
        raise LabelError("a bracket or a brace is not closed")
    if len(spans["pronoun"]) != 1 or not spans["A"] or not spans["B"]:
        raise LabelError("the line needs one {pronoun}, an [A phrase] and a [B phrase]")
    [pronoun] = spans["pronoun"]
    right, wrong = {"A": ("A", "B"), "B": ("B", "A")}.get(verdict, ("", ""))
    return text, {
        "pronoun": list(pronoun),
        "right": [list(span) for span in spans.get(right, [])],
        "wrong": [list(span) for span in spans.get(wrong, [])],
        "ambiguous": verdict == "?",
        "candidates": [list(span) for span in sorted(nearest(spans[role], pronoun) for role in "AB")],
    }


def _unmark(source: str) -> tuple[str, dict[str, list[Span]]]:
    spans: dict[str, list[Span]] = {"A": [], "B": [], "pronoun": []}
    text, done = "", 0
    for mark in MARK.finditer(source):
        text += source[done : mark.start()]
        words = mark["phrase"] or mark["pronoun"]
        spans[mark["role"] or "pronoun"].append((len(text), len(text) + len(words)))
        text, done = text + words, mark.end()
    return text + source[done:], spans
