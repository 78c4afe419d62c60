"""Cuts raw documents into passages that share nothing with anything already labelled."""

import re
from collections.abc import Iterable, Iterator

from .passage import Span, overlap

SENTENCE = re.compile(r"""\S[^\n]*?(?:[.!?]["'”’]*(?=\s)|[。！？]+[”’」』]*|$)""", re.MULTILINE)

# A shorter sentence ("Yes.") turns up in unrelated texts, and so is no sign of overlap.
TELLING_LENGTH = 12


def telling_sentences(texts: Iterable[str]) -> set[str]:
    """The sentences by which these texts can be known again, however they are spaced."""
    squeezed = (_squeeze(sentence) for text in texts for sentence in SENTENCE.findall(text))
    return {sentence for sentence in squeezed if len(sentence) >= TELLING_LENGTH}


def cut(text: str, length: int, taken: set[str], covered: list[Span]) -> Iterator[Span]:
    """Passages from a paragraph's start to the first sentence end after `length` characters.

    None has a `taken` sentence or touches a `covered` span. One that is stopped early is kept if it is half as long.
    """
    start: int | None = None
    end = 0
    for sentence in SENTENCE.finditer(text):
        is_taken = _squeeze(sentence[0]) in taken or overlap([sentence.span()], covered)
        if start is not None and (is_taken or end - start >= length):
            if end - start >= length / 2:
                yield start, end
            start = None
        if start is None and not is_taken and (end == 0 or "\n" in text[end : sentence.start()]):
            start = sentence.start()
        end = sentence.end()
    if start is not None and end - start >= length / 2:
        yield start, end


def _squeeze(sentence: str) -> str:
    return "".join(sentence.split())
