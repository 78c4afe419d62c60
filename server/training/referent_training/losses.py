"""What a reader is taught by labels, and by teachers."""

import torch
from torch import Tensor
from torch.nn import functional

from .batches import Batch
from .model import NEVER, Reading
from .targets import UNKNOWN, Row
from .tokens import PAD

TEMPERATURE = 2
CATAPHORA_REACH = 30


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def right_links(batch: Batch, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """Which links are right, and which are not judged.

    Any earlier mention of the wanted chain is right. Failing that, a noun soon after is, or else column 0 too.
    """
    at = torch.arange(wanted.shape[1], device=wanted.device)
    gap = at[:, None] - at
    chain, is_noun = batch[Row.CHAIN][:, None, :], batch[Row.PRONOUN][:, None, :] == 0
    same = (wanted[:, :, None] == chain) & (chain != UNKNOWN)
    earlier, later = same & (gap > 0), same & (gap < 0) & (batch[Row.ANAPHOR][:, :, None] == 1)
    soon = later & is_noun & (gap > -CATAPHORA_REACH)
    otherwise = torch.where(soon.any(-1, keepdim=True), soon, (later & is_noun) | (at == 0))
    right = torch.where(earlier.any(-1, keepdim=True), earlier, otherwise)
    return right, ((batch[Row.UNTRACKED][:, None, :] == 1) | later) & ~right


def _link_loss(link: Tensor, batch: Batch, wanted: Tensor) -> Tensor:
    right, unjudged = right_links(batch, wanted)
    link, is_noun = link.masked_fill(unjudged, NEVER), batch[Row.PRONOUN][:, None, :] == 0

    def log_mass(columns: Tensor) -> Tensor:
        return link.masked_fill(~columns, NEVER).logsumexp(-1)

    loss = link.logsumexp(-1) - log_mass(right)
    # The right noun must beat the other nouns, even where a pronoun takes most of the link.
    direct = log_mass(is_noun) - log_mass(right & is_noun)
    anaphors, nouns = ((wanted != UNKNOWN) & (batch[Row.ANAPHOR] == side) for side in (1, 0))
    return _mean(loss, anaphors) + 0.4 * _mean(loss, nouns) + 0.5 * _mean(direct, anaphors & (right & is_noun).any(-1))


def label_loss(reading: Reading, batch: Batch) -> Tensor:
    loss = (_link_loss(reading.link, batch, batch[Row.WANTS]) + _link_loss(reading.link, batch, batch[Row.ALSO])) / 2
    for logits, row, weight in [
        (reading.before, Row.BEFORE, 0.3),
        (reading.after, Row.AFTER, 0.2),
        (reading.role, Row.ROLE, 0.3),
        (reading.kind, Row.KIND, 0.15),
        (reading.use, Row.USE, 0.8),
    ]:
        errors = functional.cross_entropy(logits.mT, batch[row], reduction="none", ignore_index=UNKNOWN)
        loss = loss + weight * _mean(errors, batch[row] != UNKNOWN)
    return loss


def ensemble(readings: list[Reading]) -> Reading:
    """The teachers' mean probabilities, with the first one's hidden states."""
    heads = zip(*(reading[:-1] for reading in readings), strict=True)
    link, before, after, role, kind, use = (torch.stack(logits).log_softmax(-1).logsumexp(0) for logits in heads)
    return Reading(link, before, after, role, kind, use, readings[0].hidden)


def _is_overruled(link: Tensor, batch: Batch) -> Tensor:
    """The anaphors whose label shows the teacher to be wrong."""
    allowed = torch.stack([*right_links(batch, batch[Row.WANTS]), *right_links(batch, batch[Row.ALSO])]).any(0)
    return (batch[Row.ANAPHOR] == 1) & (batch[Row.WANTS] != UNKNOWN) & ((link.softmax(-1) * allowed).sum(-1) < 0.5)


def teacher_loss(reading: Reading, lesson: Reading, batch: Batch) -> Tensor:
    """The reading's hidden states must already have the teacher's width."""
    real, anaphors = (batch[Row.ID] != PAD).float(), batch[Row.ANAPHOR].float()
    pointed_at = (lesson.link.softmax(-1) * anaphors[:, :, None]).sum(1).clamp(max=1)
    mentions = torch.maximum(1 - lesson.role.softmax(-1)[..., 0], pointed_at) * real
    centre = lesson.hidden.mean((0, 1))
    loss = 3 * _mean(1 - functional.cosine_similarity(reading.hidden - centre, lesson.hidden - centre, dim=-1), real)
    trusted = ~_is_overruled(lesson.link, batch)
    for student, teacher, rows, weight in [
        (reading.link, lesson.link, anaphors * trusted, 3),
        (reading.link, lesson.link, mentions * trusted, 2),
        (reading.before, lesson.before, mentions, 0.6),
        (reading.after, lesson.after, mentions, 0.4),
        (reading.role, lesson.role, real, 0.6),
        (reading.kind, lesson.kind, mentions, 0.4),
        # A teacher is least reliable on ambiguity, so there a label has the last word.
        (reading.use, lesson.use, anaphors * (batch[Row.USE] == UNKNOWN), 1.2),
    ]:
        ours, theirs = ((logits / TEMPERATURE).log_softmax(-1) for logits in (student, teacher))
        loss = loss + weight * _mean((theirs.exp() * (theirs - ours)).sum(-1), rows)
    return loss
