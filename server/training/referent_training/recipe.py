"""The whole way from a folder of corpora to the files that the resolver embeds."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

from tokenizers import Tokenizer

from . import embedded, encoders, model, tables
from .batches import Sampler
from .export import export
from .paths import RESOLVER, Work, replacing
from .plan import EMBEDDED, Plan, PlanError
from .training import train

TOKENIZER = RESOLVER / "model/tokenizer.json"

log = logging.getLogger(__name__)


def run(plan: Plan, corpora: Path, work: Work, output: Path, must_stop: Callable[[], bool]) -> bool:
    """Does what the work folder lacks, until `must_stop` says so. Returns whether the model is written."""
    _check(plan, work)
    for made in _prepare(plan, corpora, work):
        log.info("made %s", made)
        if must_stop():
            return False
    for stage in (stage for stage in plan.stages if not work.model(stage.name).exists()):
        if not train(stage, work, Sampler(work.tables, plan.boosts | stage.boosts), must_stop):
            return False
    export(model.load(work.model(plan.stages[-1].name)), output / "reader.onnx")
    _copy(work.tokenizer, output / "tokenizer.json")
    return True


def _copy(source: Path, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(source.read_bytes())


def _check(plan: Plan, work: Work) -> None:
    """Finds at once what would otherwise fail after hours."""
    known = {*plan.encoders, EMBEDDED}
    for stage in plan.stages:
        for name in stage.start, *stage.teachers:
            if name not in known and not work.model(name).exists():
                raise PlanError(
                    f"{stage.name} needs {name}, which is no encoder, earlier stage or model in {work.folder}"
                )
        if stage.teachers and not (stage.raw or stage.distil_labelled):
            raise PlanError(f"{stage.name} gives its teachers no windows: set raw, or distil_labelled")
        known.add(stage.name)
    if not (plan.encoders or plan.uses_embedded or work.tokenizer.exists()):
        raise PlanError(f"a plan without encoders needs {work.tokenizer}")
    if plan.uses_embedded and work.tokenizer.exists() and work.tokenizer.read_bytes() != TOKENIZER.read_bytes():
        raise PlanError(f"{work.tokenizer} is not the embedded reader's: use another work folder")
    if plan.stages[-1].local_layers < 1:
        raise PlanError("the last stage needs local_layers of 1 or more, since the resolver reads by chunks")


def _prepare(plan: Plan, corpora: Path, work: Work) -> Iterator[Path]:
    """Makes the tokenizer, the encoders and the tables that are missing, and gives each file when it is made."""
    training_corpora = tables.training_corpora(corpora)
    if plan.uses_embedded and not work.model(EMBEDDED).exists():
        reader = embedded.restore(RESOLVER / "model/reader.onnx")
        _copy(TOKENIZER, work.tokenizer)
        model.save(reader.state_dict(), reader.shape, work.model(EMBEDDED))
        yield work.model(EMBEDDED)
    if not work.tokenizer.exists():
        encoders.write_tokenizer(next(iter(plan.encoders.values())), corpora, work.tokenizer)
        yield work.tokenizer
    for name, encoder in plan.encoders.items():
        if not work.model(name).exists():
            encoders.convert(encoder, work.tokenizer, work.model(name))
            yield work.model(name)
    tokenizer = Tokenizer.from_file(str(work.tokenizer))
    for name, documents in training_corpora.items():
        if not (path := work.tables / f"{name}.npz").exists():
            tables.write(name, documents, tokenizer, path)
            yield path
