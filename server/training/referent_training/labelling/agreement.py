"""How far two labellings of the same passages agree."""

from collections import Counter
from dataclasses import dataclass

from .passage import LabelError, Passage, Span, overlap


@dataclass(frozen=True)
class Verdict:
    """What one pass says of one anaphor. Each referent is known by the spans that name it."""

    use: str
    referents: list[list[Span]]

    def agrees_with(self, other: "Verdict") -> bool:
        return self.use == other.use and self._covers(other) and other._covers(self)

    def _covers(self, other: "Verdict") -> bool:
        return all(any(overlap(a, b) for a in self.referents) for b in other.referents)


def pair(first: list[Passage], second: list[Passage]) -> list[tuple[Verdict, Verdict]]:
    """Both verdicts on each anaphor."""
    if [(p.place, p.anaphors) for p in first] != [(p.place, p.anaphors) for p in second]:
        raise LabelError("the two files do not label the same batch")
    return [
        (_verdict(one, anaphor), _verdict(two, anaphor))
        for one, two in zip(first, second, strict=True)
        for anaphor in one.anaphors
    ]


def kappa(pairs: list[tuple[Verdict, Verdict]]) -> float:
    """Cohen's kappa for the anaphor's use alone."""
    first, second = Counter(a.use for a, _ in pairs), Counter(b.use for _, b in pairs)
    observed = sum(a.use == b.use for a, b in pairs) / len(pairs)
    chance = sum(first[use] * second[use] for use in first) / len(pairs) ** 2
    return (observed - chance) / (1 - chance) if chance < 1 else 1.0


def report(pairs: list[tuple[Verdict, Verdict]]) -> str:
    linked = [(a, b) for a, b in pairs if a.use == b.use == "entity"]
    rows = {
        "same answer": [a.agrees_with(b) for a, b in pairs],
        "same use": [a.use == b.use for a, b in pairs],
        "same entity, where both name one": [a.agrees_with(b) for a, b in linked],
    }
    lines = [f"{name}: {sum(agreed)} of {len(agreed)}" for name, agreed in rows.items()]
    return "\n".join([*lines, f"kappa for the use: {kappa(pairs):.2f}"])


def _verdict(passage: Passage, anaphor: Span) -> Verdict:
    for other in passage.others:
        if other.span == anaphor:
            return Verdict(other.use, [_names(passage, span) for span in other.referents])
    names = _names(passage, anaphor)
    if names:
        return Verdict("entity", [names])
    # An entity with no name is known by its first anaphor.
    return Verdict("nameless", [_chain(passage, anaphor)[:1]])


def _names(passage: Passage, mention: Span) -> list[Span]:
    return [span for span in _chain(passage, mention) if span not in passage.anaphors]


def _chain(passage: Passage, mention: Span) -> list[Span]:
    return next((chain for chain in passage.chains if mention in chain), [mention])
