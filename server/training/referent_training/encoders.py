"""Pretrained encoders with XLM-R's vocabulary, cut down to the pieces that English, Chinese and Korean need."""

import json
import re
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from . import corpus, model
from .model import Shape
from .paths import replacing
from .plan import PlanError
from .tokens import POSITIONS

_SPECIAL_PIECES = 4
_ALWAYS = re.compile(r"▁?(?:[一-鿿]+|[가-힣]+|[ -ɏͰ-ԯ\u2000-\u206f\u3000-\u30ff]|\d{1,4}[年月日년월일]?)?")
_FUSED = re.compile("[他她它的]|自己")
_ONE_WORD = re.compile("▁?(?:.|[他她它][们們]|其[他它]|他人|吉他|自己|目的地?|的[确確士])")
_PARTS = {
    "out": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm2": "output.LayerNorm",
}


def _fetch(encoder: str, name: str) -> Path:
    """A file of an encoder, which is a folder or else a model on the Hugging Face Hub."""
    return Path(encoder, name) if Path(encoder).is_dir() else Path(hf_hub_download(encoder, name))


def _pieces(tokenizer: Path) -> list[str]:
    return [piece for piece, _ in json.loads(tokenizer.read_text("utf-8"))["model"]["vocab"]]


def _hides_a_boundary(piece: str) -> bool:
    """Chinese pieces that fuse a pronoun or 的 with a neighbour would blur the edge of a mention."""
    return bool(_FUSED.search(piece)) and not _ONE_WORD.fullmatch(piece)


def write_tokenizer(encoder: str, corpora: Path, path: Path) -> None:
    """Keeps every Chinese and Korean piece, and those that the English training text uses."""
    source = _fetch(encoder, "tokenizer.json")
    specification, tokenizer = json.loads(source.read_text("utf-8")), Tokenizer.from_file(str(source))
    english = [file for name, file in corpus.files(corpora, "train").items() if name.startswith("en/")]
    used = {id_ for file in english for document in corpus.read(file) for id_ in tokenizer.encode(document["text"]).ids}
    specification["added_tokens"] = []
    specification["model"]["vocab"] = [
        (piece, score)
        for id_, (piece, score) in enumerate(specification["model"]["vocab"])
        if id_ < _SPECIAL_PIECES or ((id_ in used or _ALWAYS.fullmatch(piece)) and not _hides_a_boundary(piece))
    ]
    with replacing(path) as draft:
        draft.write_text(json.dumps(specification, ensure_ascii=False), "utf-8")


def convert(encoder: str, tokenizer: Path, path: Path) -> None:
    """Saves an encoder as a reader without heads, for the pieces of our tokenizer."""
    ids = {piece: id_ for id_, piece in enumerate(_pieces(_fetch(encoder, "tokenizer.json")))}
    pieces = _pieces(tokenizer)
    if not ids.keys() >= set(pieces):
        raise PlanError(f"{encoder} lacks pieces of {tokenizer}: all encoders must share one vocabulary")
    config = json.loads(_fetch(encoder, "config.json").read_text("utf-8"))
    old = {
        name.removeprefix("roberta."): value for name, value in load_file(_fetch(encoder, "model.safetensors")).items()
    }
    first_place = 2 if config["model_type"] == "xlm-roberta" else 0
    places = old["embeddings.position_embeddings.weight"][first_place : first_place + POSITIONS]
    new = {
        "words.weight": old["embeddings.word_embeddings.weight"][[ids[piece] for piece in pieces]],
        "places.weight": places + old["embeddings.token_type_embeddings.weight"][0],
    }
    shape = Shape(len(pieces), config["hidden_size"], config["num_hidden_layers"], config["num_attention_heads"])
    for kind in "weight", "bias":
        new[f"norm.{kind}"] = old[f"embeddings.LayerNorm.{kind}"]
        for index in range(shape.layers):
            ours, theirs = f"layers.{index}", f"encoder.layer.{index}"
            attention = [old[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            new[f"{ours}.qkv.{kind}"] = torch.cat(attention)
            new |= {f"{ours}.{part}.{kind}": old[f"{theirs}.{source}.{kind}"] for part, source in _PARTS.items()}
    model.save(new, shape, path)
