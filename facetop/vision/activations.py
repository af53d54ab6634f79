"""Getting at what Face Mesh computes on its way to the landmarks."""

import struct
from typing import Any

# Tensors of face_landmark_with_attention.tflite, in the order in which `Face.activations` holds them:
# for each, its number in the model and its size. The trunk's last sees the whole face; the others lie midway
# along the branches that refine the lips and each eye, where they still know textures and not only outlines.
TENSORS = {
    "trunk": (183, 288),
    "lips": (463, 2048),
    "left_eye": (465, 2048),
    "right_eye": (469, 2048),
}
SIZE = sum(size for _, size in TENSORS.values())
_OWN_OUTPUTS = 7
_SUBGRAPHS, _OUTPUTS = 2, 2  # fields of Model and of SubGraph, in TensorFlow Lite's schema


def with_more_outputs(model: bytes) -> bytes:
    """Patch a TensorFlow Lite model so that it also outputs `TENSORS`.

    The longer list goes at the file's end.
    """

    def target(at: int) -> int:
        return at + struct.unpack_from("<I", model, at)[0]

    def field(table: int, number: int) -> int:
        offsets = table - struct.unpack_from("<i", model, table)[0]
        return table + struct.unpack_from("<H", model, offsets + 4 + 2 * number)[0]

    pointer = field(target(target(field(target(0), _SUBGRAPHS)) + 4), _OUTPUTS)
    outputs = [*struct.unpack_from(f"<{_OWN_OUTPUTS}i", model, target(pointer) + 4)]
    outputs += [number for number, _ in TENSORS.values()]
    longer = bytearray(model + bytes(-len(model) % 4))
    struct.pack_into("<I", longer, pointer, len(longer) - pointer)
    return bytes(longer + struct.pack(f"<I{len(outputs)}i", len(outputs), *outputs))


def add_streams(config: Any, splitting: Any) -> list[str]:
    """Add an output stream of floats for each of `TENSORS` to a MediaPipe graph, and return their names.

    Args:
        config: The graph's configuration, which is changed in place.
        splitting: The protobuf extension that holds the options of its splitting nodes.
    """
    (split,) = (
        node
        for node in config.node
        if node.calculator == "SplitTensorVectorCalculator"
        and node.options.Extensions[splitting].ranges[-1].end == _OWN_OUTPUTS
    )
    for place, name in enumerate(TENSORS, _OWN_OUTPUTS):
        split.options.Extensions[splitting].ranges.add(begin=place, end=place + 1)
        split.output_stream.append(f"{name}_tensor")
        config.node.add(
            calculator="TensorsToFloatsCalculator",
            input_stream=[f"TENSORS:{name}_tensor"],
            output_stream=[f"FLOATS:{name}"],
        )
    return list(TENSORS)
