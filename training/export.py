"""Writes the trained network as the ONNX file that ships, and reads it back.

The layers' matrices and their inputs are multiplied in eight bits. onnxruntime's quickest product has one scale for a
whole input, which DeBERTa's few very large activations would fill. So those are levelled first: by channel before a
layer widens, as in SmoothQuant, and by token before it narrows.
"""

import io
import json
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

from training.network import WIDTH, Layer, Network

_Arrays = dict[str, NDArray[np.generic]]
_PRODUCT = "DynamicQuantizeMatMul"
_LEAST_SCALE = 0.3
"""Of a channel or a token, so that a quiet one is not blown up."""


def export(network: Network, labels: list[str], path: Path) -> None:
    network.eval()
    with torch.no_grad():
        network.projected = [layer.project(network.positions) for layer in network.layers if isinstance(layer, Layer)]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(1, 9, WIDTH),),
            written := io.BytesIO(),
            input_names=["embedded"],
            output_names=["logits"],
            dynamic_axes={"embedded": {1: "tokens"}, "logits": {1: "tokens"}},
            opset_version=20,
            dynamo=False,
        )
    network.projected = []
    model = onnx.load_from_string(written.getvalue())
    _quantise(model, _linears(network))
    helper.set_model_props(model, {"labels": json.dumps(labels)})
    for node in model.graph.node:
        node.doc_string = ""
    path.write_bytes(model.SerializeToString())


def restore(network: Network, labels: list[str], path: Path) -> None:
    """Give a network that has started from the base model the weights of an exported one."""
    model = onnx.load(path)
    if differing := {*labels} ^ {*json.loads(model.metadata_props[0].value)}:
        raise ValueError(f"The examples and {path.name} differ in the label {min(differing)!r}. Train from the start.")
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in model.graph.initializer}
    for name in _linears(network):
        matrix = stored[f"{name}.matrix"] * stored.get(f"{name}.scales", 1)
        stored[f"{name}.weight"] = matrix.T / stored.get(f"{name}.spread", 1)
    stored["positions"] = network.positions
    network.load_state_dict({name: stored[name] for name in network.state_dict()})


def _linears(network: Network) -> list[str]:
    return [name for name, module in network.named_modules() if isinstance(module, torch.nn.Linear)]


def _quantise(model: onnx.ModelProto, linears: list[str]) -> None:
    """Keep the layers' matrices in eight bits, and the tables of positions in sixteen."""
    graph, nodes = model.graph, list[NodeProto]()
    stored: _Arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    # The graph has lost the matrices' names, but uses them in the order in which the network declares them.
    names = iter(linears)
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in stored:
            nodes += _product(next(names), node, stored)
        elif node.op_type == "Constant" and (table := numpy_helper.to_array(node.attribute[0].t)).size > WIDTH:
            stored[half := f"{node.output[0]}.half"] = table.astype(np.float16)
            nodes.append(helper.make_node("Cast", [half], node.output, to=onnx.TensorProto.FLOAT))
        else:
            nodes.append(node)
    tensors = [numpy_helper.from_array(values, name) for name, values in stored.items()]
    graph.CopyFrom(helper.make_graph(nodes, "reader", graph.input, graph.output, tensors))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _product(name: str, node: NodeProto, stored: _Arrays) -> Iterator[NodeProto]:
    """Yield the nodes that replace one product, and store what they need."""
    given, [result] = node.input[0], node.output
    matrix = stored.pop(node.input[1]).astype(np.float32)
    layer, _, kind = name.rpartition(".")
    levelled, peak = f"{name}.levelled", f"{name}.peak"

    def multiply(rows: str, product: str) -> NodeProto:
        stored[f"{name}.scales"] = scales = np.abs(matrix).max(axis=0) / 127
        stored[f"{name}.matrix"] = np.round(matrix / scales).astype(np.int8)
        return helper.make_node(_PRODUCT, [rows, f"{name}.matrix", f"{name}.scales"], [product], domain="com.microsoft")

    match kind:
        case "head":
            stored[f"{name}.matrix"] = matrix
            yield helper.make_node("MatMul", [given, f"{name}.matrix"], [result])
        case "widen":
            stored[f"{name}.spread"] = spread = _spread(f"{layer}.mixed_norm", stored)
            matrix = matrix * spread[:, None]
            yield helper.make_node("Div", [given, f"{name}.spread"], [levelled])
            yield multiply(levelled, result)
        case "narrow":
            stored["channels"], stored["least"] = np.array([-1]), np.array(_LEAST_SCALE, np.float32)
            yield helper.make_node("ReduceMax", [given, "channels"], [f"{name}.most"])
            yield helper.make_node("Max", [f"{name}.most", "least"], [peak])
            yield helper.make_node("Div", [given, peak], [levelled])
            yield multiply(levelled, f"{name}.product")
            yield helper.make_node("Mul", [f"{name}.product", peak], [result])
        case _:
            yield multiply(given, result)


def _spread(norm: str, stored: Mapping[str, NDArray[np.generic]]) -> NDArray[np.float32]:
    """Return how far each channel of a layer norm's output reaches, at two standard deviations."""
    weight, bias = (np.abs(stored[f"{norm}.{part}"].astype(np.float32)) for part in ("weight", "bias"))
    spread: NDArray[np.float32] = np.maximum(2 * weight + bias, np.float32(_LEAST_SCALE))
    return spread
