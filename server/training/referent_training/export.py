"""A reader in ONNX with int8 weights, for one unpadded text at a time.

The model holds two graphs that share no node. From the `ids` of a chunk, the first gives its `states`, which do not
depend on where the chunk stands. From a `window` of such states, the second gives the logits of `OUTPUTS`.
"""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, external_data_helper, helper, numpy_helper
from torch import Tensor, nn

from .model import HEADS, LINK_WIDTH, Layer, Reader, edges
from .paths import replacing
from .tokens import POSITIONS

OUTPUTS = ["link", "before", "after", "role", "kind", "use"]
OPSET = 23
WEIGHT_LEVELS = 63
"""Seven bits, since AVX2's multiply-add saturates with eight, and results would then differ between CPUs."""

Value = str | Tensor
"""The name of a node's output, or a constant."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def several(self, count: int, operator: str, *inputs: Value, **attributes: Any) -> list[str]:
        outputs = [f"{len(self.nodes)}.{index}" for index in range(count)]
        self.nodes.append(helper.make_node(operator, [self._name(value) for value in inputs], outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def _name(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(value.detach().numpy(), f"constant.{len(self.constants)}"))
        return self.constants[-1].name

    def output(self, name: str, value: str) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))

    def leading(self, table: Value, length: str, axis: int = 0) -> str:
        """A table that has a row for every place, cut to a text's length."""
        return self("Slice", table, torch.tensor([0]), length, torch.tensor([axis]))

    def norm(self, norm: nn.LayerNorm, states: str) -> str:
        return self("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def linear(self, linear: nn.Linear, states: str) -> str:
        weights, scales = quantized(linear.weight, WEIGHT_LEVELS)
        integers, scale, zero = self.several(3, "DynamicQuantizeLinear", states)
        product = self("MatMulInteger", integers, weights.T, zero, torch.zeros_like(scales, dtype=torch.int8))
        scaled = self("Mul", self("Cast", product, to=TensorProto.FLOAT), self("Mul", scale, scales))
        return self("Add", scaled, linear.bias)

    def layer(self, layer: Layer, states: str) -> str:
        parts = self.several(3, "Split", self.linear(layer.qkv, states), axis=-1, num_outputs=3)
        mixed = self("Attention", *parts, q_num_heads=layer.heads, kv_num_heads=layer.heads)
        states = self.norm(layer.norm1, self("Add", self.linear(layer.out, mixed), states))
        wide = self("Gelu", self.linear(layer.up, states))
        return self.norm(layer.norm2, self("Add", self.linear(layer.down, wide), states))

    def products(self, queries: str, keys: str) -> str:
        return self("MatMul", queries, self("Transpose", keys, perm=[0, 2, 1]))


def quantized(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Integers within `levels` of zero, and a scale for each row."""
    scales = (matrix.abs().amax(1) / levels).clamp(min=1e-8)
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def _chunk_graph(graph: _Graph, reader: Reader) -> None:
    length = graph("Shape", "ids", start=1, end=2)
    words, scales = quantized(reader.words.weight, 127)
    states = graph("Cast", graph("Gather", words, "ids"), to=TensorProto.FLOAT)
    states = graph("Mul", states, graph("Gather", scales[:, None], "ids"))
    states = graph.norm(reader.norm, graph("Add", states, graph.leading(reader.places.weight, length)))
    for layer in reader.local:
        states = graph.layer(layer, states)
    graph.output("states", graph("Sub", states, graph.leading(reader.imprints, length)))


def _window_graph(graph: _Graph, reader: Reader) -> None:
    length = graph("Shape", "window", start=1, end=2)
    states = graph("Add", "window", graph.leading(reader.imprints, length))
    for layer in reader.wide:
        states = graph.layer(layer, states)
    states = graph.linear(reader.head, graph("Gelu", graph.linear(reader.mix, states)))
    parts = graph.several(len(HEADS), "Split", states, torch.tensor(list(HEADS.values())), axis=-1)
    heads = dict(zip(HEADS, parts, strict=True))

    link = graph("Mul", graph.products(heads["query"], heads["key"]), torch.tensor(LINK_WIDTH**-0.5))
    link = graph("Add", link, graph("Transpose", heads["prior"], perm=[0, 2, 1]))
    heads["link"] = graph(
        "Add", link, graph.leading(graph.leading(reader.link_bias(POSITIONS), length), length, axis=1)
    )
    last = graph("Sub", length, torch.tensor([1]))
    for side, tokens in edges(POSITIONS, reader.imprints.device).items():
        within = graph("Min", graph.leading(tokens[None], length, axis=1), last)
        fits = graph("GatherElements", graph.products(heads[f"{side}_query"], heads[f"{side}_key"]), within, axis=2)
        heads[side] = graph("Add", fits, heads[side])
    for name in OUTPUTS:
        graph.output(name, heads[name])


@torch.no_grad()
def export(reader: Reader, path: Path) -> None:
    graph = _Graph()
    _chunk_graph(graph, reader)
    _window_graph(graph, reader)
    width = reader.shape.width

    def rows(name: str, text: str, size: int | str) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, text, size])

    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "chunk"]), rows("window", "tokens", width)]
    outputs = [rows("states", "chunk", width), *(rows(name, "tokens", HEADS.get(name, "tokens")) for name in OUTPUTS)]
    whole = helper.make_graph(graph.nodes, "reader", inputs, outputs, graph.constants)
    save(helper.make_model_gen_version(whole, opset_imports=[helper.make_opsetid("", OPSET)]), path)


def save(model: onnx.ModelProto, path: Path) -> None:
    """The larger constants go into a file of their own, which the program can use without copying it."""
    weights, data = path.with_suffix(".data"), bytearray()
    for constant in model.graph.initializer:
        if len(constant.raw_data) >= 4096:
            data += bytes(-len(data) % 64)
            external_data_helper.set_external_data(constant, weights.name, len(data), len(constant.raw_data))
            data += constant.raw_data
            constant.ClearField("raw_data")
    with replacing(path) as graph_draft, replacing(weights) as weights_draft:
        graph_draft.write_bytes(model.SerializeToString())
        weights_draft.write_bytes(data)
