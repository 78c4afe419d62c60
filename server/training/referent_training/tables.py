"""The training corpora, tokenized once and stored as tables of targets."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np
from tokenizers import Tokenizer

from . import corpus, labelling, they
from .corpus import Document
from .paths import replacing
from .swaps import twin
from .targets import Row, targets
from .tokens import Integers, tokenize


def is_raw(name: str) -> bool:
    return name.split("/")[1].startswith("raw")


def training_corpora(corpora: Path) -> dict[str, Iterable[Document]]:
    """The `train` split of each corpus, the project's own labels as `LANG/NAME-own`, and `en/they`."""
    files = corpus.files(corpora, "train")
    if not files:
        raise corpus.CorpusError(f"{corpora} holds no LANG/NAME.train.jsonl or LANG/NAME.train.jsonl.gz")
    own: dict[str, list[Document]] = {}
    for document in labelling.documents(corpora):
        own.setdefault(f"{document['corpus']}-own", []).append(document)
    english = (path for name, path in files.items() if name.startswith("en/") and not is_raw(name))
    random = Random("they")
    rewritten = (one for path in english for document in corpus.read(path) for one in they.examples(document, random))
    return {**{name: corpus.read(path) for name, path in files.items()}, **own, "en/they": rewritten}


def write(name: str, documents: Iterable[Document], tokenizer: Tokenizer, path: Path) -> None:
    """Stores each document as it is, and then a swapped twin of each."""
    random, originals = Random(name), [document for document in documents if document["text"].strip()]
    # Outside English too few names are known, so a labelled pronoun could end up at odds with its antecedent.
    may_flip = is_raw(name) or name.startswith("en/")
    twins = [twin(document, random, flip=may_flip and random.random() < 0.7) for document in originals]
    tables = [targets(one, tokenize(tokenizer, one["lang"], one["text"])) for one in originals + twins]
    rows = Row.CHAIN if is_raw(name) else len(Row)
    table = np.hstack([np.empty((rows, 0), np.int32), *(table[:rows] for table in tables)])
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, table=table, lengths=[table.shape[1] for table in tables])


def read(path: Path) -> list[tuple[Integers, Integers]]:
    """The tables of each document and its twin. Those of raw text have no rows of labels."""
    with np.load(path) as stored:
        tables = np.split(stored["table"], np.cumsum(stored["lengths"], dtype=int), axis=1)[:-1]
    return list(zip(tables[: len(tables) // 2], tables[len(tables) // 2 :], strict=True))
