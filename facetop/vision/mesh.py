"""The one module that knows MediaPipe.

We run its landmark and detection graphs apart, on crops of our own. That finds small faces, spares the
copy of a whole frame, and lets us follow faces by name.
"""

import ctypes
import os
import struct
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.vision import activations
from facetop.vision.face import CROP_PX
from facetop.vision.imports import defer_imports

# MediaPipe imports these for plots and microphones. They take a third of its start-up.
with defer_imports("matplotlib", "matplotlib.pyplot", "sounddevice"):
    import mediapipe as mp
    from mediapipe.calculators.core import split_vector_calculator_pb2
    from mediapipe.calculators.tensor import (
        inference_calculator_pb2,
        tensor_converter_calculator_pb2,
        tensors_to_detections_calculator_pb2,
    )
    from mediapipe.framework import calculator_pb2
    from mediapipe.python import _framework_bindings

# MediaPipe's bindings set NumPy up at their first picture, under a C++ lock. Two threads that both came first
# could deadlock on that lock and the GIL, so the first picture is given here, where only one thread runs.
mp.packet_creator.create_image_frame(
    np.zeros((1, 1, 3), np.uint8), image_format=mp.ImageFormat.SRGB, copy=True
)

_MODULES = Path(mp.__file__).parent / "modules"
_LEAST_DETECTION = 0.45  # the stock 0.6 misses faces in dim rooms, and Face Mesh checks each find anyway
_POINTS = 478
_LONGEST_PATH = 32_768  # characters, on Windows
# A serialised landmark is a 2-byte header and three tagged floats; reading it so spares a loop over points.
_POINT = np.dtype([("head", "V3"), ("x", "<f4"), ("_y", "V1"), ("y", "<f4"), ("_z", "V1"), ("z", "<f4")])
_STDERR = threading.RLock()


@contextmanager
def quiet() -> Iterator[None]:
    """A context that hides the start-up logs that MediaPipe's native code writes straight to stderr."""
    if sys.stderr is None:  # a windowed program on Windows
        yield
        return
    with _STDERR, tempfile.TemporaryFile() as sink:
        sys.stderr.flush()
        saved = os.dup(2)
        os.dup2(sink.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


class _Graph:
    """One of MediaPipe's subgraphs, run in the caller's thread on one picture at a time."""

    def __init__(
        self, nodes: str, model: bytes, side_packets: dict[str, Any], adjust: Callable[[Any], list[str]]
    ) -> None:
        """`adjust` changes the graph, and names the streams that it has added."""
        expanded = mp.ValidatedGraphConfig()
        expanded.initialize(graph_config=f'input_stream: "image" output_stream: "out" {nodes}')
        config = calculator_pb2.CalculatorGraphConfig.FromString(expanded.binary_config)
        _take_model_from_bytes(config)
        streams = ["out", *adjust(config)]
        del config.executor[:]
        config.executor.add(type="ApplicationThreadExecutor")
        self._packets: dict[str, Any] = {}
        self._tick = 0
        with quiet():
            self._graph = mp.CalculatorGraph(graph_config=config)
            for stream in streams:
                self._graph.observe_output_stream(stream, self._packets.__setitem__)
            blob = mp.packet_creator.create_string(model)
            self._graph.start_run({"blob": blob, **side_packets})
            self._graph.wait_until_idle()

    def run(self, picture_rgb: np.ndarray) -> Any:
        self._tick += 1
        image = mp.packet_creator.create_image_frame(
            np.ascontiguousarray(picture_rgb), image_format=mp.ImageFormat.SRGB, copy=True
        )
        self._graph.add_packet_to_input_stream("image", image.at(self._tick))
        self._graph.wait_until_idle()
        return self._packets.pop("out", None)

    def close(self) -> None:
        self._graph.close()


def _take_model_from_bytes(config: Any) -> None:
    """MediaPipe cannot open a path with accents on Windows (its issue 5343), so Python reads the file."""
    for node in list(config.node):
        if node.calculator in ("ResourceProviderCalculator", "TfLiteModelCalculator"):
            config.node.remove(node)
        elif node.calculator.startswith("InferenceCalculator"):
            kept = [name for name in node.input_side_packet if not name.startswith("MODEL:")]
            node.input_side_packet[:] = [*kept, "MODEL:loaded_model"]
            for packed in node.node_options:
                options = inference_calculator_pb2.InferenceCalculatorOptions()
                packed.Unpack(options)
                options.ClearField("model_path")
                packed.Pack(options)
    config.node.add(
        calculator="TfLiteModelCalculator",
        input_side_packet=["MODEL_BLOB:blob"],
        output_side_packet=["MODEL:loaded_model"],
    )


def _lower_detection_bar(config: Any) -> list[str]:
    for node in config.node:
        if node.calculator != "TensorsToDetectionsCalculator":
            continue
        for packed in node.node_options:
            options = tensors_to_detections_calculator_pb2.TensorsToDetectionsCalculatorOptions()
            packed.Unpack(options)
            options.min_score_thresh = _LEAST_DETECTION
            packed.Pack(options)
    return []


def _drop_cropping(config: Any) -> None:
    """Our crop is the model's input already. Cutting it again and mapping landmarks back only cost time."""
    config.input_stream.remove("roi")
    for node in list(config.node):
        if node.calculator == "ImageToTensorCalculator":
            node.calculator = "TensorConverterCalculator"
            node.input_stream[:] = ["IMAGE:image"]
            node.options.Clear()
            options = tensor_converter_calculator_pb2.TensorConverterCalculatorOptions.ext
            node.options.Extensions[options].zero_center = False
        elif node.calculator == "LandmarkProjectionCalculator":
            landmarks = node.input_stream[0].removeprefix("NORM_LANDMARKS:")
            config.node.remove(node)
            config.node.add(
                calculator="PassThroughCalculator", input_stream=[landmarks], output_stream=["out"]
            )


def _adjust_mesh(config: Any) -> list[str]:
    _drop_cropping(config)
    (presence,) = (node for node in config.node if node.calculator == "TensorsToFloatsCalculator")
    config.node.add(
        calculator="TensorsToFloatsCalculator",
        input_stream=presence.input_stream,
        output_stream=["FLOAT:presence"],
    )
    streams = activations.add_streams(config, split_vector_calculator_pb2.SplitVectorCalculatorOptions.ext)
    return ["presence", *streams]


class Mesh(_Graph):
    """MediaPipe's Face Mesh with irises, run on a crop that holds one upright face."""

    def __init__(self) -> None:
        super().__init__(
            """input_stream: "roi"
               node { calculator: "FaceLandmarkCpu" input_stream: "IMAGE:image" input_stream: "ROI:roi"
                      input_side_packet: "WITH_ATTENTION:irises" output_stream: "LANDMARKS:out" }""",
            activations.with_more_outputs(
                (_MODULES / "face_landmark/face_landmark_with_attention.tflite").read_bytes()
            ),
            {"irises": mp.packet_creator.create_bool(True)},
            _adjust_mesh,
        )

    def landmarks(self, crop_rgb: np.ndarray) -> np.ndarray | None:
        """Run the model, and return (478, 3) landmarks in pixels of the crop, or None if it holds no face."""
        packet = self.run(crop_rgb)
        if packet is None:
            return None
        points = np.frombuffer(
            _framework_bindings._packet_getter._get_serialized_proto(packet), _POINT, _POINTS
        )
        return np.column_stack((points["x"], points["y"], points["z"])) * np.float32(CROP_PX)

    def presence(self) -> float:
        """The log odds that the last crop held an upright face."""
        return float(mp.packet_getter.get_float(self._packets["presence"]))

    def activations(self) -> np.ndarray:
        """The inner tensors of the last crop, end to end: see `activations.TENSORS`."""
        # MediaPipe gives lists, and `struct` packs those three times as fast as numpy.
        packed = (
            struct.pack(f"{size}f", *mp.packet_getter.get_float_list(self._packets[name]))
            for name, (_, size) in activations.TENSORS.items()
        )
        return np.frombuffer(bytearray().join(packed), np.float32)


class Detector(_Graph):
    """MediaPipe's face detector: BlazeFace, full range."""

    def __init__(self) -> None:
        super().__init__(
            """node { calculator: "FaceDetectionFullRangeCpu" input_stream: "IMAGE:image"
                      output_stream: "DETECTIONS:out" }""",
            (_MODULES / "face_detection/face_detection_full_range_sparse.tflite").read_bytes(),
            {},
            _lower_detection_bar,
        )

    def faces(self, picture_rgb: np.ndarray) -> np.ndarray:
        """Detect faces.

        A row for each, in shares of the picture: box (x, y, w, h), x and y of each eye, and score.
        """
        packet = self.run(picture_rgb)
        detections = mp.packet_getter.get_proto_list(packet) if packet else []
        rows = []
        for detection in detections:
            box = detection.location_data.relative_bounding_box
            left, right = detection.location_data.relative_keypoints[:2]
            rows.append(
                (
                    box.xmin,
                    box.ymin,
                    box.width,
                    box.height,
                    left.x,
                    left.y,
                    right.x,
                    right.y,
                    detection.score[0],
                )
            )
        return np.array(rows).reshape(-1, 9)


def _spell_stock_folder_in_ascii() -> None:
    """The stock graph opens its files by name, beside this module's. On Windows, that fails on an accent."""
    stock = sys.modules["mediapipe.python.solution_base"]
    if sys.platform == "win32" and stock.__file__ and not stock.__file__.isascii():
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        ctypes.windll.kernel32.GetShortPathNameW(stock.__file__, short, len(short))
        if not (short.value and short.value.isascii()):
            raise FacetopError(
                tr("To compare with MediaPipe's own call, install facetop in a folder with no accents.")
            )
        stock.__file__ = short.value


def bare_face_mesh(max_faces: int) -> Any:
    """MediaPipe's stock Face Mesh, the floor of the benchmark. Call `.process(frame_rgb)`."""
    _spell_stock_folder_in_ascii()
    with quiet():
        mesh = mp.solutions.face_mesh.FaceMesh(max_num_faces=max_faces, refine_landmarks=True)
        mesh.process(np.zeros((CROP_PX, CROP_PX, 3), np.uint8))
    return mesh


class Landmarker:
    """MediaPipe's Face Landmarker with blendshapes, which we compare ourselves with."""

    def __init__(self, task_file: Path, max_faces: int = 1, video: bool = False) -> None:
        vision = mp.tasks.vision
        self._time_ms = 0 if video else None
        try:
            options = vision.FaceLandmarkerOptions(
                base_options=mp.tasks.BaseOptions(model_asset_buffer=task_file.read_bytes()),
                running_mode=vision.RunningMode.VIDEO if video else vision.RunningMode.IMAGE,
                num_faces=max_faces,
                output_face_blendshapes=True,
            )
            with quiet():
                self._task = vision.FaceLandmarker.create_from_options(options)
                self.blendshapes(np.zeros((CROP_PX, CROP_PX, 3), np.uint8))
        except (OSError, RuntimeError, ValueError) as error:
            raise FacetopError(
                tr("Cannot read {path}. Give the path of MediaPipe's face_landmarker.task.", path=task_file)
            ) from error

    def blendshapes(self, picture_rgb: np.ndarray) -> np.ndarray:
        """The blendshape scores of each face in the picture: (faces, 52)."""
        image = mp.Image(mp.ImageFormat.SRGB, np.ascontiguousarray(picture_rgb))
        if self._time_ms is None:
            result = self._task.detect(image)
        else:
            self._time_ms += 33
            result = self._task.detect_for_video(image, self._time_ms)
        return np.array([[shape.score for shape in face] for face in result.face_blendshapes]).reshape(-1, 52)

    def close(self) -> None:
        """Free MediaPipe's task."""
        self._task.close()
