"""A document's labels as a table with a column for each token."""

import re
from enum import IntEnum

import numpy as np

from .corpus import Document, Other, Question, Span
from .mentions import ANAPHOR, PERSONAL, PLURAL, PRONOUN, anchor
from .tokens import Integers, Tokens

UNKNOWN = -100
REACH = 16
"""A mention starts and ends fewer than this many tokens from its anchor."""
ROLES = ["none", "subject", "object", "possessor", "other"]
KINDS = ["other", "person", "organization", "place"]
USES = ["entity", "group", "none", "ambiguous"]


class Row(IntEnum):
    """Those up to `CHAIN` are known for every token, and are all that raw text needs."""

    ID = 0
    BOUNDARY = 1
    ANAPHOR = 2
    PRONOUN = 3
    UNTRACKED = 4
    """An anaphor whose chain may be unlabelled, so that a link to it is neither right nor wrong."""
    CHAIN = 5
    WANTS = 6
    """The chain that it must link to."""
    ALSO = 7
    """The same, or the second chain of a group or an ambiguous anaphor."""
    BEFORE = 8
    AFTER = 9
    ROLE = 10
    KIND = 11
    USE = 12


def blank(length: int) -> Integers:
    """A table with no labels."""
    table = np.full((len(Row), length), UNKNOWN, np.int32)
    table[: Row.CHAIN] = 0
    return table


def targets(document: Document, tokens: Tokens) -> Integers:
    marker = _Marker(document, tokens)
    questions = document.get("questions", [])
    marker.mark_anaphors(questions)
    chains = _question_chains(document["text"], questions) if questions else document.get("chains", [])
    # Where two mentions share an anchor, the longer chain keeps it.
    for number, chain in sorted(enumerate(chains), key=lambda numbered: -len(numbered[1])):
        marker.mark_chain(number, chain)
    others = document.get("others", []) + [
        Other(span=question["pronoun"], use="ambiguous", referents=question.get("candidates", []))
        for question in questions
        if question.get("ambiguous")
    ]
    for count, other in enumerate(others):
        marker.mark_other(other, unused_chain=len(chains) + 2 * count)
    marker.mark_tags()
    return marker.table


class _Marker:
    """Writes one document's labels into its table."""

    def __init__(self, document: Document, tokens: Tokens) -> None:
        self.document, self.tokens = document, tokens
        self.language, self.text = document["lang"], document["text"]
        self.is_partial = bool(document.get("questions"))
        self.table = blank(len(tokens.ids))
        self.table[Row.ID], self.table[Row.BOUNDARY] = tokens.ids, tokens.boundaries

    def mark_anaphors(self, questions: list[Question]) -> None:
        found = self.document.get("anaphors") or [match.span() for match in ANAPHOR[self.language].finditer(self.text)]
        for _, end in [*found, *(question["pronoun"] for question in questions)]:
            self.table[Row.ANAPHOR : Row.CHAIN, self.tokens.at(end - 1)] = 1, 1, self.is_partial
        for question in questions:
            if question.get("ambiguous") is False:
                self.table[Row.USE, self.tokens.at(question["pronoun"][1] - 1)] = USES.index("entity")

    def mark_chain(self, number: int, chain: list[Span]) -> None:
        words = [self.text[start:end] for start, end in chain]
        may_be_list = len(chain) == 1 or any(map(PLURAL.fullmatch, words))
        is_person = any(map(PERSONAL.fullmatch, words))
        for span, word in zip(chain, words, strict=True):
            column = self._place(span, number, may_be_list)
            if column[Row.CHAIN] != number:
                continue
            if column[Row.ANAPHOR] or not self.is_partial:
                column[[Row.WANTS, Row.ALSO]] = number
            if column[Row.ANAPHOR] and ("anaphors" in self.document or len(chain) > 1):
                column[Row.USE] = USES.index("entity")
            if kind := "person" if is_person else self.document.get("types", {}).get(f"{span[0]}-{span[1]}"):
                column[Row.KIND] = KINDS.index(kind if kind in KINDS else "other")
            elif "它" in words and len(word) > 1 and not re.search("[国國司府党黨会會]", word):
                column[Row.KIND] = KINDS.index("other")

    def mark_other(self, other: Other, unused_chain: int) -> None:
        referents = enumerate(other.get("referents", [])[:2], unused_chain)
        wanted = [self._place(span, number, may_be_list=False)[Row.CHAIN] for number, span in referents]
        wanted = wanted or [UNKNOWN if self.is_partial else unused_chain]
        use = USES.index(other["use"] if other["use"] in USES else "none")
        self.table[[Row.WANTS, Row.ALSO, Row.USE], self.tokens.at(other["span"][1] - 1)] = wanted[0], wanted[-1], use

    def mark_tags(self) -> None:
        if "roles" in self.document:
            self.table[Row.ROLE] = ROLES.index("none")
        for _, end, role in self.document.get("roles", []):
            self.table[Row.ROLE, self.tokens.at(end - 1)] = ROLES.index(role)
        for _, end, kind in self.document.get("kinds", []):
            self.table[Row.KIND, self.tokens.at(end - 1)] = KINDS.index(kind)

    def _place(self, span: Span, chain: int, may_be_list: bool) -> Integers:
        """Gives a mention's anchor to a chain, unless it is taken, and returns its column."""
        character, end = anchor(self.language, self.text, span, may_be_list)
        at = self.tokens.at(character)
        column = self.table[:, at]
        if column[Row.CHAIN] == UNKNOWN:
            column[Row.CHAIN] = chain
            column[Row.PRONOUN] |= bool(PRONOUN[self.language].fullmatch(self.text[span[0] : span[1]]))
            reach = [at - self.tokens.at(span[0]), self.tokens.at(end - 1) - at]
            column[[Row.BEFORE, Row.AFTER]] = np.clip(reach, 0, REACH - 1)
        return column


def _question_chains(text: str, questions: list[Question]) -> list[list[Span]]:
    """A question names one mention: every repeat of that name, or of a part of it, is as right."""
    chains: dict[tuple[int, int], list[Span]] = {}
    for question in questions:
        for start, end in question["right"][:1]:
            name, wrong = text[start:end], " ".join(text[a:b] for a, b in question["wrong"])
            parts = [word for word in name.split() if word[0].isupper() and len(word) > 3 and word not in wrong]
            pattern = "|".join(map(re.escape, [name, *parts]))
            repeats = [match.span() for match in re.finditer(f"(?<![A-Za-z])(?:{pattern})(?![A-Za-z])", text)]
            repeats = [span for span in repeats if not any(a <= span[0] and span[1] <= b for a, b in question["wrong"])]
            chains.setdefault((start, end), [(start, end), *repeats]).insert(0, question["pronoun"])
    return list(chains.values())
