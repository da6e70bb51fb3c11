"""Writes the trained network as the ONNX file that ships, and reads it back."""

import io
import json
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

from training.network import WIDTH, Layer, Network

_BLOCK = 128
"""Weights share a scale in blocks of this many. One scale for a whole matrix costs DeBERTa much of its accuracy."""


class _Unpadded(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, embedded: Tensor) -> Tensor:
        logits: Tensor = self.network(embedded, torch.ones_like(embedded[:, :, 0]))
        return logits


def export(network: Network, labels: list[str], path: Path) -> None:
    network.eval()
    with torch.no_grad():
        layers = [layer for layer in network.layers if isinstance(layer, Layer)]
        network.projected = [(layer.query(network.positions), layer.key(network.positions)) for layer in layers]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Unpadded(network).eval(),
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
    _quantise(model)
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
    weights = {name.removeprefix("network."): values for name, values in stored.items() if name.startswith("network.")}
    # The graph has lost the matrices' names, but uses them in the order in which the network declares them.
    linears = (name for name, module in network.named_modules() if isinstance(module, torch.nn.Linear))
    products = (node for node in model.graph.node if node.op_type == "MatMulNBits")
    for name, node in zip(linears, products, strict=True):
        blocks, scales = (stored[given] for given in node.input[1:])
        weights[f"{name}.weight"] = ((blocks.float() - 128) * scales[:, :, None]).flatten(1)
    network.load_state_dict({**weights, "positions": network.positions})


def _quantise(model: onnx.ModelProto) -> None:
    """Keep the matrices in eight bits, and the tables of positions in sixteen."""
    graph, nodes = model.graph, []
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in stored:
            name = node.input[1]
            rows, columns = stored[name].shape
            blocks = stored.pop(name).T.reshape(columns, -1, _BLOCK)
            scales = np.abs(blocks).max(axis=2, keepdims=True) / 127
            stored[f"{name}.int8"] = (np.round(blocks / scales) + 128).astype(np.uint8)
            stored[f"{name}.scales"] = scales.reshape(columns, -1).astype(np.float32)
            given = [node.input[0], f"{name}.int8", f"{name}.scales"]
            shape = {"K": rows, "N": columns, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
            nodes.append(helper.make_node("MatMulNBits", given, node.output, domain="com.microsoft", **shape))
        elif node.op_type == "Constant" and (table := numpy_helper.to_array(node.attribute[0].t)).size > WIDTH:
            stored[half := f"{node.output[0]}.half"] = table.astype(np.float16)
            nodes.append(helper.make_node("Cast", [half], node.output, to=onnx.TensorProto.FLOAT))
        else:
            nodes.append(node)
    tensors = [numpy_helper.from_array(values, name) for name, values in stored.items()]
    graph.CopyFrom(helper.make_graph(nodes, "reader", graph.input, graph.output, tensors))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
