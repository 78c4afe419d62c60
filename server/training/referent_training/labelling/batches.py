"""Chooses the passages most worth labelling, and deals them into batches."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..corpus import Document, read
from . import store
from .cutting import cut, telling_sentences
from .doubt import Opinion
from .passage import Passage, Place, fingerprint, marked, save
from .sources import Sources

# Only a cheap guess at where the pronouns are. The product finds the anaphors that get marked.
PERSONAL_PRONOUN = re.compile(
    r"\b(?:s?he|him|his|her)\b|[他她]"
    r"|\b(?:그녀|[그이]들|그[는가의를와도]\b|그에게|그분|자[기신]|[그이] (?:애|아이|사람|[남여]자))",
    re.IGNORECASE,
)
OPENING_QUOTE = re.compile(r'[“「]|(?<!\S)"')


@dataclass(frozen=True)
class Wanted:
    """What a passage must have, at least."""

    length: int
    pronouns: int = 0
    quotations: int = 0

    def met_by(self, text: str) -> bool:
        return (
            len(text) <= 2 * self.length
            and len(PERSONAL_PRONOUN.findall(text)) >= self.pronouns
            and len(OPENING_QUOTE.findall(text)) >= self.quotations
        )


def labelled_documents(corpora: Path, language: str, labels: Path) -> Iterator[Document]:
    """Every document of the language that has labels: of any corpus, in any split, and our own."""
    for path in sorted((corpora / language).glob("*.jsonl*")):
        if not path.name.startswith("raw-"):
            yield from read(path)
    yield from (document for document in store.documents(corpora, labels) if document["lang"] == language)


def candidates(sources: Sources, corpora: list[str], wanted: Wanted, labelled: list[Document]) -> Iterator[Place]:
    taken = telling_sentences(document["text"] for document in labelled)
    excerpts = defaultdict(list)
    for document in labelled:
        excerpts[document["id"].rpartition("#")[0]].append(document["text"])
    for corpus in corpora:
        for name, document in sources.documents(corpus).items():
            whole = document["text"]
            covered = [(at, at + len(excerpt)) for excerpt in excerpts[name] if (at := whole.find(excerpt)) >= 0]
            for start, end in cut(whole, wanted.length, taken, covered):
                text = whole[start:end]
                if wanted.met_by(text):
                    # A corpus may hold one article twice.
                    taken |= telling_sentences([text])
                    yield Place(corpus, name, start, end, fingerprint(text))


def most_doubted(places: list[Place], opinions: list[Opinion], count: int) -> list[Passage]:
    ranked = sorted(zip(places, opinions, strict=True), key=lambda pair: -pair[1].doubt)
    return [Passage(place, o.anaphors) for place, o in ranked if o.anaphors][:count]


def deal(passages: list[Passage], anaphors: int, rng: random.Random) -> list[list[Passage]]:
    """Batches of about that many anaphors. Each is a random sample of the whole."""
    batches: list[list[Passage]] = []
    for passage in rng.sample(passages, len(passages)):
        if not batches or sum(len(p.anaphors) for p in batches[-1]) >= anaphors:
            batches.append([])
        batches[-1].append(passage)
    return batches


def write(batch: list[Passage], sources: Sources, stem: Path) -> None:
    """Writes STEM.txt for the labeller and STEM.jsonl for the checker; neither has an answer."""
    texts = (marked(sources.text(passage.place), passage.anaphors) for passage in batch)
    numbered = "\n".join(f"## {number}\n{text}\n" for number, text in enumerate(texts, 1))
    stem.parent.mkdir(parents=True, exist_ok=True)
    with stem.with_suffix(".txt").open("x", encoding="utf-8") as file:
        file.write(numbered)
    save(stem.with_suffix(".jsonl"), batch)
