"""Random windows of the tables, cut into chunks much as the resolver cuts its segments."""

from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from . import tables
from .corpus import CorpusError
from .plan import Stage
from .targets import UNKNOWN, Row, blank
from .tokens import PAD, START, Boundary, Integers

CHUNK = 160
"""The most tokens in a chunk, as `SEGMENT` in the resolver's window.rs."""
SHORT = 80
"""A labelled text of fewer tokens than this is an example rather than prose."""
CROWDED = 0.75
"""The most of a window that examples fill. Each teaches one decision, so one to a window would waste the rest."""


@dataclass(frozen=True)
class Batch:
    table: Tensor
    """`[row, window, token]`"""
    chunks: Tensor
    """Which chunk of its window each token is in, from 0."""

    def __getitem__(self, row: Row) -> Tensor:
        return self.table[row]

    def windows(self, which: slice) -> "Batch":
        return Batch(self.table[:, which], self.chunks[which])


class Pool:
    """Documents to draw from, by their length and their corpus's boost."""

    def __init__(self, corpora: dict[str, list[tuple[Integers, Integers]]], boosts: dict[str, float]) -> None:
        self.corpora = corpora
        self.documents = [(name, twins) for name, documents in corpora.items() for twins in documents]
        boost = {name: boosts.get(name, boosts.get(name.split("-")[0], 1)) for name in corpora}
        self.totals = list(accumulate(boost[name] * max(twins[0].shape[1], 60) for name, twins in self.documents))

    def draw(self, random: Random, swapped: float) -> tuple[str, Integers]:
        """A corpus, and the table of a document in it."""
        [(name, twins)] = random.choices(self.documents, cum_weights=self.totals)
        return name, twins[random.random() < swapped]


class Sampler:
    def __init__(self, folder: Path, boosts: dict[str, float]) -> None:
        stored = {f"{path.parent.name}/{path.stem}": tables.read(path) for path in sorted(folder.glob("*/*.npz"))}
        raw = {name: documents for name, documents in stored.items() if tables.is_raw(name)}
        self.raw = Pool(raw, boosts)
        self.labelled = Pool({name: documents for name, documents in stored.items() if name not in raw}, boosts)
        if not self.labelled.documents:
            raise CorpusError("there is no labelled text to train on")
        self.prose: dict[str, Pool] = {}
        for language in sorted({name[:2] for name, _ in self.labelled.documents}):
            self.prose[language] = Pool({name: raw[name] for name in raw if name.startswith(language)}, boosts)
            if not self.prose[language].documents:
                raise CorpusError(f"there is no raw text in {language}: add {language}/raw-NAME.train.jsonl")

    def batch(self, stage: Stage, random: Random, device: torch.device) -> Batch:
        length = random.choice(stage.lengths)
        windows = [self._labelled(length - 1, stage.swapped, random) for _ in range(stage.labelled)]
        windows += [_window(self.raw.draw(random, stage.swapped)[1], length - 1, random) for _ in range(stage.raw)]
        return stack(windows, random, device)

    def _labelled(self, length: int, swapped: float, random: Random) -> Integers:
        name, table = self.labelled.draw(random, swapped)
        if table.shape[1] >= min(SHORT, length):
            return _window(table, length, random)
        examples, room = [table], length - table.shape[1]
        while True:
            other = random.choice(self.labelled.corpora[name])[random.random() < swapped]
            if room - other.shape[1] < (1 - CROWDED) * length:
                break
            examples.append(other)
            room -= other.shape[1]
        _, prose = self.prose[name[:2]].draw(random, swapped)
        return in_prose(examples, _window(prose, room, random), random)


def _window(table: Integers, length: int, random: Random) -> Integers:
    """Starts are drawn from a little beyond either end, so that a document's edges are seen often enough."""
    spare = max(table.shape[1] - length, 0)
    start = min(max(random.randint(-length // 8, spare + length // 8), 0), spare)
    window = blank(min(length, table.shape[1]))
    window[: len(table)] = table[:, start : start + length]
    return window


def in_prose(examples: list[Integers], prose: Integers, random: Random) -> Integers:
    """Sets examples between sentences anywhere in a window, so that their places cannot give them away."""
    places = sorted(random.choices([0, *np.flatnonzero(prose[Row.BOUNDARY])], k=len(examples)))
    first, *between = np.split(prose, places, axis=1)
    parts, chains = [first], 0
    for example, at, after in zip(map(np.copy, examples), places, between, strict=True):
        numbers = example[Row.CHAIN : Row.ALSO + 1]
        numbers[numbers != UNKNOWN] += chains
        chains = max(chains, numbers.max() + 1)
        is_inline = prose[Row.BOUNDARY, at] != Boundary.PARAGRAPH
        if is_inline and random.random() < 0.6:
            example = example[:, :-1]
            example[Row.BOUNDARY, 0] = Boundary.SENTENCE
        parts += [example, after]
    return np.hstack(parts)


def chunks(boundaries: Integers, random: Random) -> Integers:
    """The chunk of each token. A window shows only the end of its first chunk, which may thus be of any size."""
    numbers, start, shortest = np.zeros_like(boundaries), 0, 1
    room = random.randint(CHUNK // 4, CHUNK) if len(boundaries) > CHUNK else CHUNK
    while start + room < len(boundaries):
        start = max(range(start + shortest, start + room + 1), key=lambda at: boundaries[at] + random.random())
        numbers[start:] += 1
        shortest, room = CHUNK // 3, CHUNK
    return numbers


def stack(windows: list[Integers], random: Random, device: torch.device) -> Batch:
    """Puts a start token before each window, and pads them to one length."""
    length = 1 + max(window.shape[1] for window in windows)
    table = np.stack([blank(length)] * len(windows), axis=1)
    table[Row.ID], table[Row.ID, :, 0] = PAD, START
    numbers = np.zeros_like(table[Row.ID])
    for index, window in enumerate(windows):
        table[:, index, 1 : 1 + window.shape[1]] = window
        numbers[index, 1 : 1 + window.shape[1]] = chunks(window[Row.BOUNDARY], random)
    return Batch(*(torch.from_numpy(array).to(device, torch.long) for array in (table, numbers)))
