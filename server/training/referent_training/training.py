"""One stage of training, which can stop after any step and go on as if it had not."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import torch
from msgspec.structs import asdict, replace
from torch import Tensor, nn

from . import model
from .batches import Sampler
from .losses import ensemble, label_loss, teacher_loss
from .model import Reader, Reading
from .paths import Work, replacing
from .plan import PlanError, Stage
from .targets import Row
from .tokens import PAD, POSITIONS

CHECKPOINT_SECONDS = 120
WARM_UP = 0.06
"""The share of the steps in which the rate rises."""
FRESH_RATE = 4e-4
"""The least rate for weights that start at random."""

log = logging.getLogger(__name__)


def train(stage: Stage, work: Work, sampler: Sampler, must_stop: Callable[[], bool]) -> bool:
    """Trains until the stage's model is saved, or `must_stop` says so. Returns whether it is saved."""
    trainer, checkpoint = Trainer(stage, work, sampler), work.checkpoint(stage.name)
    if checkpoint.exists():
        trainer.restore(checkpoint)
    elif stage.local_layers not in (0, model.shape_of(work.model(stage.start)).local_layers):
        trainer.measure_imprints()
    stored_at, losses = time.monotonic(), []
    while trainer.step < stage.steps:
        losses.append(trainer.take_step())
        if trainer.step % max(stage.steps // 20, 1) == 0:
            means = torch.stack(losses).mean(0).tolist()
            log.info(
                "%s: step %d of %d, label loss %.3f, teacher loss %.3f", stage.name, trainer.step, stage.steps, *means
            )
            losses.clear()
        stops = must_stop()
        if stops or time.monotonic() > stored_at + CHECKPOINT_SECONDS:
            trainer.store(checkpoint)
            stored_at = time.monotonic()
        if stops:
            return False
    model.save(trainer.reader.state_dict(), trainer.reader.shape, work.model(stage.name))
    checkpoint.unlink(missing_ok=True)
    return True


class Trainer:
    """All that is random in a step is drawn from the stage's name and the step's number."""

    def __init__(self, stage: Stage, work: Work, sampler: Sampler) -> None:
        self.stage, self.sampler, self.step = stage, sampler, 0
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._seed("start")
        self.reader = _student(stage, work)
        self.teachers = [model.load(work.model(name)).to(self.device) for name in stage.teachers]
        widths = self.reader.shape.width, (self.teachers or [self.reader])[0].shape.width
        self.widen = nn.Linear(*widths) if widths[0] != widths[1] else nn.Identity()
        self.trained = nn.ModuleList([self.reader, self.widen]).to(self.device)

        # A pretrained encoder has no heads, and so no distances either.
        heads = [self.reader.distance, *self.reader.mix.parameters(), *self.reader.head.parameters()]
        fresh = [*([] if self.reader.distance.any() else heads), *self.widen.parameters()]
        others = [weight for weight in self.trained.parameters() if all(weight is not other for other in fresh)]
        groups = [{"params": others, "peak": stage.rate}, {"params": fresh, "peak": max(stage.rate, FRESH_RATE)}]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def _seed(self, occasion: object) -> Random:
        random = Random(f"{self.stage.name} {occasion}")
        torch.manual_seed(random.getrandbits(32))
        return random

    def _precision(self) -> torch.autocast:
        """A CPU without instructions for bfloat16 is many times slower with it."""
        is_fast = self.device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        return torch.autocast(self.device.type, torch.bfloat16, enabled=is_fast)

    def take_step(self) -> Tensor:
        """Returns the label loss and the teacher loss."""
        batch = self.sampler.batch(self.stage, self._seed(self.step), self.device)
        distilled = slice(0 if self.stage.distil_labelled else self.stage.labelled, None)
        shown = batch.windows(distilled)
        with self._precision():
            with torch.no_grad():
                lessons = [teacher(shown[Row.ID], shown.chunks) for teacher in self.teachers]
            reading = self.reader(batch[Row.ID], batch.chunks)
            reading = reading._replace(hidden=self.widen(reading.hidden).float())
        labels, recited = label_loss(reading, batch), Reading(*(head[distilled] for head in reading))
        taught = teacher_loss(recited, ensemble(lessons), shown) if lessons else torch.zeros_like(labels)
        torch.autograd.backward(self.stage.label_weight * labels + taught)
        nn.utils.clip_grad_norm_(self.trained.parameters(), 1.0)
        pace = min((self.step + 1) / self.stage.steps / WARM_UP, 1 - self.step / self.stage.steps)
        for group in self.optimizer.param_groups:
            group["lr"] = pace * group["peak"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.step += 1
        return torch.stack([labels, taught]).detach()

    @torch.no_grad()
    def measure_imprints(self) -> None:
        """Starts each place's imprint at the mean state there, which makes up for most of what chunking loses."""
        random, stage = self._seed("imprints"), replace(self.stage, labelled=0, raw=8, lengths=(POSITIONS,))
        sums, counts = torch.zeros_like(self.reader.imprints), torch.zeros(POSITIONS, 1, device=self.device)
        for _ in range(min(self.stage.steps, 32)):
            ids = self.sampler.batch(stage, random, self.device)[Row.ID]
            with self._precision():
                states, _ = self.reader.encode(ids, torch.zeros_like(ids))
            is_real = (ids != PAD)[:, :, None]
            sums[: ids.shape[1]] += (states * is_real).sum(0)
            counts[: ids.shape[1]] += is_real.sum(0)
        means = (sums[1:] - counts[1:] * sums[1:].sum(0) / counts[1:].sum()) / counts[1:].clamp(min=1)
        # The means are noisy, so only what varies as the embeddings of the places do is kept.
        places = self.reader.places.weight[1:]
        waves = torch.linalg.svd(places - places.mean(0), full_matrices=False).U[:, :32]
        self.reader.imprints[1:] = waves @ waves.T @ means

    def store(self, path: Path) -> None:
        state = {"weights": self.trained.state_dict(), "optimizer": self.optimizer.state_dict()}
        with replacing(path) as draft:
            torch.save(state | {"stage": asdict(self.stage), "step": self.step}, draft)

    def restore(self, path: Path) -> None:
        state = torch.load(path, self.device)
        if state["stage"] != asdict(self.stage):
            raise PlanError(f"{path} was made with other settings: restore them, or delete it to start the stage again")
        self.trained.load_state_dict(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.step = state["step"]


def _student(stage: Stage, work: Work) -> Reader:
    reader = model.load(work.model(stage.start), stage.local_layers).train()
    if stage.local_layers >= reader.shape.layers:
        raise PlanError(f"{stage.name}: local_layers must be fewer than the {reader.shape.layers} of {stage.start}")
    for layer in reader.local + reader.wide:
        layer.drop.p = stage.dropout
    if stage.frozen_layers:
        for part in reader.words, reader.places, reader.norm, reader.layers[: stage.frozen_layers]:
            part.requires_grad_(False)
    return reader
