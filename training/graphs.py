"""Writes a trained network as two ONNX graphs and its adapters. The graphs leave out the encoder's own weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save_file
from torch import Tensor, nn

from eventmill.annotator.extractor import weights
from eventmill.annotator.extractor.marking import ADAPTERS, DESCRIBER, FINDER
from eventmill.annotator.extractor.weights import FINDING_LAYERS, HEADS, LAYERS, REACH, WIDTH
from eventmill.core.marks import ROLES

from .network import EPSILON, Network

FUSED = "com.microsoft"


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, left_out: Mapping[str, NDArray[Any]]) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants = [_placeholder(name, array) for name, array in left_out.items()]

    def add(self, operator: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        output = output or f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.array(value), f"c{len(self._constants)}"))
        return str(self._constants[-1].name)

    def trained(self, tensor: Tensor) -> str:
        return self.add("Cast", self.constant(_half(tensor)), to=TensorProto.FLOAT)

    def linear(self, rows: str, layer: nn.Linear) -> str:
        return self.add("Add", self.add("MatMul", rows, self.trained(layer.weight.T)), self.trained(layer.bias))

    def layer(self, states: str, number: int) -> str:
        def rounded(rows: str, name: str) -> str:
            parts = (f"{number}.{name}.weight", f"{number}.{name}.scale", "", f"{number}.{name}.bias")
            return self.add("DynamicQuantizeMatMul", rows, *parts, domain=FUSED)

        def settled(rows: str, before: str, name: str) -> str:
            """In two steps, since ONNX Runtime's fused one is many times slower."""
            norm = (f"{number}.{name}.norm.{part}" for part in ("weight", "bias"))
            return self.add("LayerNormalization", self.add("Add", rounded(rows, name), before), *norm, epsilon=EPSILON)

        thirds = [f"{number}.{name}" for name in ("query", "key", "value")]
        self._nodes.append(helper.make_node("Split", [rounded(states, "attend")], thirds, axis=2))
        states = settled(self.add("MultiHeadAttention", *thirds, num_heads=HEADS, domain=FUSED), states, "mix")
        return settled(self.add("Gelu", rounded(states, "widen"), domain=FUSED), states, "narrow")

    def save(self, path: Path, inputs: Mapping[str, int], outputs: list[str], **notes: Any) -> None:
        given = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, given, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        helper.set_model_props(model, {name: json.dumps(value) for name, value in notes.items()})
        path.write_bytes(model.SerializeToString())


def write_extractor(network: Network, folder: Path) -> None:
    adapters: dict[str, NDArray[Any]] = {
        name.removeprefix("layers.").replace("linears.", ""): _half(tensor)
        for name, tensor in network.named_parameters()
        if name.startswith("layers.")
    }
    adapters |= {f"{number}.kept": np.array(layer.kept, dtype=np.int16) for number, layer in enumerate(network.layers)}
    save_file(adapters, folder / ADAPTERS)
    base = {name: tensor.numpy() for name, tensor in network.base.items()}
    _write_finder(network, Graph(weights.finder_weights(base, adapters)), folder / FINDER)
    _write_describer(network, Graph(weights.describer_weights(base, adapters)), folder / DESCRIBER)


def _write_finder(network: Network, graph: Graph, path: Path) -> None:
    words = graph.add("Cast", graph.add("Gather", "words", "pieces"), to=TensorProto.FLOAT)
    places = graph.add("Slice", "places", graph.constant([0]), graph.add("Shape", "pieces", start=1))
    states = graph.add(
        "LayerNormalization", graph.add("Add", words, places), "norm.weight", "norm.bias", epsilon=EPSILON
    )
    for number in range(FINDING_LAYERS):
        states = graph.layer(states, number)
    graph.add("Identity", states, output="states")
    graph.add("Sigmoid", graph.linear(states, network.finder), output="chances")
    graph.save(path, {"pieces": TensorProto.INT64}, ["states", "chances"])


def _write_describer(network: Network, graph: Graph, path: Path) -> None:
    """Its inputs are one sentence's states, and for each trigger its position and every piece's distance from it."""
    near = graph.add("Clip", "distances", graph.constant(-REACH), graph.constant(REACH))
    hints = graph.add("Gather", graph.trained(network.distances), graph.add("Add", near, graph.constant(REACH)))
    states = graph.add("Reshape", graph.add("Add", "states", hints), graph.constant([0, 0, WIDTH]))
    for number in range(FINDING_LAYERS, LAYERS):
        states = graph.layer(states, number)
    act = graph.add("GatherND", states, "triggers", batch_dims=1)
    roots = graph.add("Gather", graph.linear(act, network.root), graph.constant(network.roots.numpy()), axis=1)
    of_act = graph.add("Unsqueeze", graph.linear(act, network.act), graph.constant([1]))
    paired = graph.add("Relu", graph.add("Add", graph.linear(states, network.word), of_act))
    tags = graph.add("Reshape", graph.linear(paired, network.tags), graph.constant([0, 0, len(ROLES), 3]))
    both = graph.add("Concat", act, graph.add("ReduceMean", states, axes=[1], keepdims=0), axis=1)
    outputs = [
        graph.add("Softmax", graph.linear(act, network.status), output="statuses"),
        graph.add("Softmax", graph.add("Add", graph.linear(act, network.code), roots), output="codes"),
        graph.add("Sigmoid", graph.linear(act, network.flags), output="flags"),
        graph.add("Softmax", tags, output="tags"),
        graph.add("Softmax", graph.linear(states, network.kind), output="kinds"),
        graph.add("LpNormalization", graph.linear(both, network.gist), output="gists"),
    ]
    inputs = {"states": TensorProto.FLOAT, "distances": TensorProto.INT64, "triggers": TensorProto.INT64}
    graph.save(path, inputs, outputs, codes=network.codes, kinds=network.kinds)


def _half(tensor: Tensor) -> NDArray[np.float16]:
    return np.ascontiguousarray(tensor.detach().numpy(), dtype=np.float16)


def _placeholder(name: str, array: NDArray[Any]) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="given-at-load")
    return tensor
