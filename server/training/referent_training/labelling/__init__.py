"""Model-labelling: choosing passages, checking answers, and giving the labels to training."""

from .store import documents

__all__ = ["documents"]
