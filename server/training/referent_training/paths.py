"""Where the recipe's files are."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

RESOLVER = Path(__file__).parents[2] / "resolver"


@dataclass(frozen=True)
class Work:
    """The folder that a run keeps its results in. A step whose file is there is not done again."""

    folder: Path

    @property
    def tokenizer(self) -> Path:
        return self.folder / "tokenizer.json"

    @property
    def tables(self) -> Path:
        return self.folder / "tables"

    def model(self, name: str) -> Path:
        return self.folder / f"{name}.safetensors"

    def checkpoint(self, name: str) -> Path:
        return self.folder / f"{name}.checkpoint"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write that takes the place of `path` once it is whole, so that a killed run leaves no half."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    yield draft
    draft.replace(path)
