"""PaddleOCR's three networks, which RapidOCR's wheel carries, run by OpenVINO.

OpenVINO computes in bfloat16 where the CPU can, which about halves the time.
"""

import sys
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # grey, (height, width)

DETECTOR = "PP-OCRv6_det_small"
RECOGNISER = "PP-OCRv6_rec_small"
ORIENTER = "ch_ppocr_mobile_v2.0_cls_mobile"


def run(network: str, image: Pixels) -> NDArray[np.float32]:
    """The network's output for one image. The next run of that network overwrites it."""
    scaled = image.astype(np.float32) / 127.5 - 1
    batch = np.repeat(scaled[None, None], 3, axis=1)
    output: NDArray[np.float32] = _request(network).infer(batch, share_outputs=True)[0][0]
    return output


@cache
def alphabet() -> list[str]:
    """The recogniser's characters by index; the first is the blank between them."""
    characters = _model(RECOGNISER).get_rt_info(["framework", "character"]).astype(str)
    return ["", *characters.removesuffix("\n").split("\n"), " "]


@cache
def _request(network: str) -> Any:
    # Several workers share the machine, so none may tie its threads to the first cores.
    compiled = _core().compile_model(_model(network), "CPU", {"ENABLE_CPU_PINNING": False})
    return compiled.create_infer_request()


@cache
def _model(network: str) -> Any:
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{network}.onnx")
    return _core().read_model(str(path))


@cache
def _core() -> Any:
    # OpenVINO imports its model converter if it can, and the converter reports usage to Intel.
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
    import openvino

    return openvino.Core()
