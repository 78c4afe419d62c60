"""A plan: the encoders to start from, and the stages of training that lead to the reader."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from .tokens import POSITIONS

EMBEDDED = "embedded"
"""What a plan calls the reader that the resolver has now."""

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(gt=0)]
Weight = Annotated[float, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Lengths = Annotated[tuple[Annotated[int, Meta(ge=2, le=POSITIONS)], ...], Meta(min_length=1)]


class PlanError(Exception):
    """A plan is malformed, or does not fit what is in the work folder."""


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    """docs/training.md explains each setting."""

    name: str
    start: str
    steps: Positive
    rate: Weight
    labelled: Positive
    raw: Count = 0
    teachers: tuple[str, ...] = ()
    distil_labelled: bool = True
    label_weight: Weight = 1
    local_layers: Count = 0
    frozen_layers: Count = 0
    dropout: Share = 0.1
    swapped: Share = 0.3
    lengths: Lengths = (192, 256, 256, 384)
    boosts: dict[str, Weight] = msgspec.field(default_factory=dict)


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    stages: Annotated[list[Stage], Meta(min_length=1)]
    encoders: dict[str, str] = msgspec.field(default_factory=dict)
    boosts: dict[str, Weight] = msgspec.field(default_factory=dict)

    @property
    def uses_embedded(self) -> bool:
        return any(EMBEDDED in (stage.start, *stage.teachers) for stage in self.stages)

    @classmethod
    def read(cls, path: Path) -> "Plan":
        try:
            return msgspec.toml.decode(path.read_text("utf-8-sig"), type=cls)
        except msgspec.DecodeError as error:
            raise PlanError(f"{path}: {error}") from error
