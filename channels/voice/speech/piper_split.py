"""Cuts a Piper voice in two: the half that plans a sentence as frames, and the half that turns frames into sound.

The second takes three quarters of the time and most of the memory, and can be run on a few frames at once.
"""

from functools import partial
from pathlib import Path

from memory.kit.model_files import ModelFiles, ModelUnavailable

_PLANNER, _VOCODER = "planner.onnx", "vocoder.onnx"


def halves(files: ModelFiles, voice: str, model: Path) -> tuple[Path, Path]:
    folder = files.derived("piper", voice, partial(_cut, model))
    return folder / _PLANNER, folder / _VOCODER


def _cut(model: Path, into: Path) -> None:
    # Only a first start needs it.
    import onnx

    whole = onnx.load(model)
    # Nodes are named differently from one export to the next, and weights are not.
    frames = next((node.input[0] for node in whole.graph.node if "dec.conv_pre.weight" in node.input), None)
    if frames is None:
        raise ModelUnavailable(f"{model} is not a Piper voice as published. Name one such as en_US-ljspeech-medium.")
    whole.graph.value_info.append(onnx.helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, [1, None, None]))
    inputs, parts = [given.name for given in whole.graph.input], onnx.utils.Extractor(whole)
    speaker = ["sid"] if "sid" in inputs else []
    onnx.save(parts.extract_model(inputs, [frames]), into / _PLANNER)
    onnx.save(parts.extract_model([frames, *speaker], [whole.graph.output[0].name]), into / _VOCODER)
