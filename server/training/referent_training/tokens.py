"""Text to tokens, spelled as the resolver spells it for the reader."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC
from tokenizers import Tokenizer

from .corpus import Language

Integers = NDArray[np.int32]

START, PAD, BREAK = 0, 1, 2
POSITIONS = 384
"""The most tokens in a window, with its start token."""

_PLAIN_MARKS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(ord("！"), ord("～") + 1)}
    | dict(zip("「」『』‧・•牠妳", "“”‘’···它你", strict=True))
)
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])’(?=[A-Za-z])")
_OPENING_QUOTE = re.compile(r'(?<![^\s(:])"')
_SIMPLIFIER = OpenCC("t2s")
_SENTENCE_END = re.compile(r"(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)\.(?=[”’\s])|[!?。])[”’]*")


class Boundary(IntEnum):
    """What a token starts. The greater is the better place for a cut."""

    NONE = 0
    SENTENCE = 1
    PARAGRAPH = 2


@dataclass(frozen=True)
class Tokens:
    ids: Integers
    ends: Integers
    """In the text as it was given."""
    boundaries: Integers

    def at(self, offset: int) -> int:
        """The token that holds the character at an offset."""
        return min(int(self.ends.searchsorted(np.int32(offset + 1))), len(self.ids) - 1)


def simplified(text: str) -> str:
    """Simplified characters at the same offsets."""
    converted: str = _SIMPLIFIER.convert(text)
    return converted if len(converted) == len(text) else text


def tokenize(tokenizer: Tokenizer, language: Language, text: str) -> Tokens:
    """Each paragraph is tokenized alone, and followed by a break. English paragraphs may be hard-wrapped."""
    plain = (simplified(text) if language == "zh" else text).translate(_PLAIN_MARKS)
    plain = _OPENING_QUOTE.sub("“", _APOSTROPHE.sub("'", plain)).replace('"', "”")
    paragraphs = re.finditer(r"(?:.+\n?)+" if language == "en" else r".+", plain)
    parts = [_paragraph(tokenizer, language, found[0].rstrip(), found.start()) for found in paragraphs]
    return Tokens(*np.hstack([np.empty((3, 0), np.int32), *parts]))


def _paragraph(tokenizer: Tokenizer, language: Language, text: str, start: int) -> Integers:
    spelled = text if language == "zh" else text.replace("—", "--")
    encoding = tokenizer.encode(spelled, add_special_tokens=False)
    starts, ends = np.array([*encoding.offsets, (len(spelled), len(spelled))]).T
    # A lone word-start mark claims the next character, which belongs to the token after it.
    ends[:-1] = np.minimum(ends[:-1], starts[1:])
    boundaries = np.zeros_like(ends)
    for stop in _SENTENCE_END.finditer(spelled):
        boundaries[min(ends.searchsorted(stop.end()) + 1, len(ends) - 1)] = Boundary.SENTENCE
    boundaries[-1], boundaries[0] = Boundary.NONE, Boundary.PARAGRAPH
    if len(spelled) > len(text):
        ends -= np.searchsorted([dash.start() + count + 1 for count, dash in enumerate(re.finditer("—", text))], ends)
    return np.array([[*encoding.ids, BREAK], start + ends, boundaries], np.int32)
