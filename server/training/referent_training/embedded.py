"""The reader that the resolver embeds, read back from its export so that training can go on from it."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from .model import DISTANCE_SCALE, Layer, Reader, Shape, distance_buckets
from .tokens import POSITIONS


@torch.no_grad()
def restore(path: Path) -> Reader:
    """The reverse of `export`, but for its rounding. Constants are taken in the order in which that stores them."""
    graph = onnx.load(path).graph
    constants = [torch.tensor(numpy_helper.to_array(constant)) for constant in graph.initializer]
    reader = Reader(_shape(graph, constants[0]))
    weights = filter(_is_learned, constants)

    reader.words.weight.copy_(next(weights) * next(weights))
    reader.places.weight.copy_(next(weights))
    _fill(reader.norm, weights)
    for layer in reader.local:
        _fill(layer, weights)
    for _graph in "chunk", "window":
        reader.imprints.copy_(next(weights))
    for layer in reader.wide:
        _fill(layer, weights)
    _fill(reader.mix, weights)
    _fill(reader.head, weights)
    is_apart = ~torch.eye(POSITIONS, dtype=torch.bool)
    reader.distance[distance_buckets(POSITIONS, is_apart.device)[is_apart]] = next(weights)[is_apart] / DISTANCE_SCALE
    return reader.eval()


def _is_learned(constant: Tensor) -> bool:
    is_index, is_scalar = constant.dtype == torch.int64, constant.dim() == 0
    is_zero_point = constant.dtype == torch.int8 and constant.dim() == 1
    return not (is_index or is_scalar or is_zero_point)


def _shape(graph: onnx.GraphProto, words: Tensor) -> Shape:
    layers = [(at, node) for at, node in enumerate(graph.node) if node.op_type == "Attention"]
    end_of_local = next(at for at, node in enumerate(graph.node) if "states" in node.output)
    heads = helper.get_node_attr_value(layers[0][1], "q_num_heads")
    return Shape(len(words), words.shape[1], len(layers), heads, sum(at < end_of_local for at, _ in layers))


def _fill(part: Layer | nn.Linear | nn.LayerNorm, weights: Iterator[Tensor]) -> None:
    if isinstance(part, Layer):
        for inner in part.qkv, part.out, part.norm1, part.up, part.down, part.norm2:
            _fill(inner, weights)
    else:
        part.weight.copy_((next(weights) * next(weights)).T if isinstance(part, nn.Linear) else next(weights))
        part.bias.copy_(next(weights))
