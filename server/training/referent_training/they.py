"""Examples of "they" for "Ann and Tom" and for one named person, which edited prose has too few of.

Each is a sentence or two of labelled English, rewritten from "he" or "she".
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from .corpus import Document, Span
from .swaps import Edit, edited, given_names, is_determiner

_THEY = {"he": "they", "him": "them", "his": "theirs", "himself": "themselves"}
_THEY |= {"she": "they", "her": "them", "hers": "theirs", "herself": "themselves"}
_PLURAL_VERBS = {"was": "were", "is": "are", "has": "have", "does": "do"}
_NAME = re.compile(r"(?!The |An? |I$)[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_NEXT_WORD = re.compile(r"[ ’']?(\w*)")
_SENTENCE_START = re.compile(r"(?:^|\n\n|(?<!Mr)(?<!Mrs)(?<!Dr)[.!?]”?\s+)(?=\S)|$")
_LONGEST = 260
_PAIRS = 0.6
"""The share of examples with two people."""


def examples(document: Document, random: Random) -> Iterator[Document]:
    text = document["text"]
    starts = [found.end() for found in _SENTENCE_START.finditer(text)]
    for mentions in document.get("chains", []):
        chain = sorted((start, end) for start, end in mentions)
        for name, pronoun in pairwise(chain):
            start = max((at for at in starts if at <= name[0]), default=0)
            end = min(at for at in starts if at >= pronoun[1])
            spans = [[a - start, b - start] for a, b in chain if start <= a and b <= end]
            if end - start <= _LONGEST and len(spans) > 1 and spans[0][0] == name[0] - start:
                yield from _rewritten(text[start:end].rstrip(), spans, random)


def _rewritten(text: str, chain: list[list[int]], random: Random) -> Iterator[Document]:
    """Nothing, unless the chain is a name and its pronouns, and each verb is one that we can make agree."""
    name, *pronouns = (text[start:end] for start, end in chain)
    if not _NAME.fullmatch(name) or name.lower() in _THEY or any(word.lower() not in _THEY for word in pronouns):
        return
    is_pair = random.random() < _PAIRS
    names = given_names("en", is_unisex=not is_pair)
    edits = [(chain[0][0], chain[0][1], " and ".join(random.sample(names, 1 + is_pair)))]
    edits += [_they(text, span) for span in chain[1:]]
    subjects = [span for span, word in zip(chain[1:], pronouns, strict=True) if word.lower() in ("he", "she")]
    for _, end in subjects + chain[:is_pair]:
        verb = _NEXT_WORD.match(text, end)
        if verb and verb[1] in _PLURAL_VERBS:
            edits.append((*verb.span(1), _PLURAL_VERBS[verb[1]]))
        elif verb and verb[1].endswith("s"):
            return
    if not re.search(r"(?i)\bthe(?:y|m|ir)", text):
        yield edited({"id": "", "lang": "en", "text": text, "chains": [[*chain]]}, text, sorted(edits))


def _they(text: str, span: Span) -> Edit:
    start, end = span
    word = "their" if is_determiner(text, start, end) else _THEY[text[start:end].lower()]
    return start, end, word.capitalize() if text[start].isupper() else word
