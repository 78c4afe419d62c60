"""Asks the product for a text's anaphors, and for how much it doubts its answers."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .passage import Span, overlap

Mention = dict[str, Any]
"""A row of `mentions` in the output of `referent resolve --format json`."""


@dataclass(frozen=True)
class Opinion:
    anaphors: list[Span]
    doubt: float


def opinions(referent: Path, texts: list[str]) -> list[Opinion]:
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{index}.txt" for index in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_text(text, encoding="utf-8", newline="")
        default, salience = (_resolve(referent, r, folder, names) for r in ("default", "salience"))
    return [compare(default[name], salience[name]) for name in names]


def compare(default: list[Mention], salience: list[Mention]) -> Opinion:
    """Each anaphor adds the probability that `default` withholds, and half if `salience` differs.

    Only half, because salience is the weaker ranker, and is often wrong about an easy pronoun.
    """
    anaphors = [mention for mention in default if "antecedent" in mention]
    theirs = {_span(m): _referent(m, salience) for m in salience if "antecedent" in m}
    doubt = 0.0
    for anaphor in anaphors:
        ours, rival = _referent(anaphor, default), theirs.get(_span(anaphor), [])
        differs = bool(ours or rival) and not overlap(ours, rival)
        doubt += 1 - anaphor["probability"] + differs / 2
    return Opinion(sorted(map(_span, anaphors)), doubt)


def _resolve(referent: Path, ranker: str, folder: str, names: list[str]) -> dict[str, Any]:
    command = [str(referent.resolve()), "resolve", "--format", "json", "--ranker", ranker, *names]
    output = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    return {row["file"]: row["mentions"] for row in map(json.loads, output.splitlines())}


def _referent(anaphor: Mention, mentions: list[Mention]) -> list[Span]:
    """The phrases that name what the anaphor was resolved to."""
    entities = {m["entity"] for m in mentions if m["id"] in anaphor["antecedent"]}
    return [_span(m) for m in mentions if m["entity"] in entities and "antecedent" not in m]


def _span(mention: Mention) -> Span:
    return mention["start"], mention["end"]
