"""Fits one of the coder's scorers, and writes it as ONNX."""

import json
from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
from onnx import TensorProto, helper

from .truth import Row

SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 26,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}
TREES = 160
SEEN = "seen"
"""A last feature, true for the articles that the extractor learned from. No others are ever scored."""


def fit(rows: Sequence[Row]) -> bytes:
    table = np.array([list(features.values()) for features, _ in rows], dtype=np.float32)
    booster = lightgbm.train(SETTINGS, lightgbm.Dataset(table, [right for _, right in rows]), TREES)
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    return _graph(trees, [name for name in rows[0][0] if name != SEEN])


def _graph(trees: list[dict[str, Any]], names: list[str]) -> bytes:
    splits: list[tuple[int, float, int, bool, int, bool]] = []
    leaves: list[float] = []

    def place(node: dict[str, Any]) -> tuple[int, bool]:
        """Its number among the leaves or among the splits, and whether it is a leaf."""
        if node.get("split_feature") == len(names):
            return place(node["left_child"])
        if "leaf_value" in node:
            leaves.append(node["leaf_value"])
            return len(leaves) - 1, True
        splits.append(
            (node["split_feature"], node["threshold"], *place(node["left_child"]), *place(node["right_child"]))
        )
        return len(splits) - 1, False

    def root(tree: dict[str, Any]) -> int:
        """Under a split that changes nothing, since a tree may come down to one leaf."""
        top = place(tree)
        if top[1]:
            splits.append((0, 0.0, *top, *top))
        return len(splits) - 1

    roots = list(map(root, trees))
    features, thresholds, lefts, left_leaves, rights, right_leaves = zip(*splits, strict=True)
    ensemble = helper.make_node(
        "TreeEnsemble",
        ["features"],
        ["sum"],
        domain="ai.onnx.ml",
        n_targets=1,
        tree_roots=roots,
        nodes_featureids=features,
        nodes_modes=helper.make_tensor("", TensorProto.UINT8, [len(splits)], [0] * len(splits)),
        nodes_splits=helper.make_tensor("", TensorProto.FLOAT, [len(splits)], thresholds),
        nodes_truenodeids=lefts,
        nodes_trueleafs=list(map(int, left_leaves)),
        nodes_falsenodeids=rights,
        nodes_falseleafs=list(map(int, right_leaves)),
        leaf_targetids=[0] * len(leaves),
        leaf_weights=helper.make_tensor("", TensorProto.FLOAT, [len(leaves)], leaves),
    )
    given = helper.make_tensor_value_info("features", TensorProto.FLOAT, [None, len(names)])
    result = helper.make_tensor_value_info("chances", TensorProto.FLOAT, [None, 1])
    graph = helper.make_graph(
        [ensemble, helper.make_node("Sigmoid", ["sum"], ["chances"])], "scorer", [given], [result]
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 5)]
    model = helper.make_model(graph, opset_imports=versions, ir_version=10)
    helper.set_model_props(model, {"features": json.dumps(names)})
    return bytes(model.SerializeToString())
