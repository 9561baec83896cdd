"""Opens the trained files that come with eventmill. `training/` makes them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

MODELS = Path(__file__).parent.parent / "models"


def open_graph(graph: bytes, left_out: Mapping[str, Any] | None = None) -> Any:
    """An ONNX Runtime session on one thread, since each worker has one core. `left_out` holds the arrays it lacks."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(array) for name, array in (left_out or {}).items()}
    if values:
        options.add_external_initializers(list(values), list(values.values()))
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
