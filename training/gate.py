"""Trains the gate: one logistic regression over an article's opening, and one over a sentence."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from eventmill.annotator.gate import SHORT, Gate, article_stems, earliness, stems_of

from .material import Example

RECALL = 0.97
"""Of the mentions in articles that the gate was not trained on."""
SMALLEST_WEIGHT = 0.01
ACT_WEIGHT = 3


def train_gate(training: Sequence[Example], unseen: Sequence[Example]) -> Gate:
    whole = [example for example in training if len(example.article.sentences) > SHORT]
    rows = [dict.fromkeys(stems := article_stems(a.sentences), 1 / math.sqrt(len(stems) or 1)) for a, _ in whole]
    is_political = [len(_telling(example)) >= 2 for example in whole]
    topical, vectors = LogisticRegression(C=8, max_iter=300), DictVectorizer()
    table = vectors.fit_transform(rows)
    article = _weights(topical.fit(table, is_political), vectors)
    topics = cross_val_predict(topical, table, is_political, method="decision_function") - topical.intercept_[0]
    topic_of = {example.labels.article: topic for example, topic in zip(whole, topics, strict=True)}

    rows, tells = [], []
    for example in training:
        topic, telling = topic_of.get(example.labels.article, topics.mean()), _telling(example)
        for number, text in enumerate(example.article.sentences):
            rows.append(dict.fromkeys(stems_of(text), 1.0) | {"#topic": topic, "#position": earliness(number)})
            tells.append(number in telling)
    model = LogisticRegression(C=0.15, max_iter=300, class_weight={False: 1, True: ACT_WEIGHT})
    sentence = _weights(model.fit(vectors.fit_transform(rows), tells), vectors)
    gate = Gate(article, sentence | {"#bias": round(float(model.intercept_[0]), 2)}, 0)
    return Gate(gate.article, gate.sentence, _threshold(gate, unseen))


def _telling(example: Example) -> list[int]:
    """The sentence of each mention of something that took place."""
    happened = (happening for happening in example.labels.happenings if happening.status in ("new", "old"))
    return [mention.sentence for happening in happened for mention in happening.mentions]


def _weights(model: Any, vectors: Any) -> dict[str, float]:
    pairs = zip(vectors.feature_names_, model.coef_[0], strict=True)
    return {name: round(float(weight), 2) for name, weight in pairs if abs(weight) >= SMALLEST_WEIGHT or "#" in name}


def _threshold(gate: Gate, unseen: Sequence[Example]) -> float:
    relevances = []
    for example in (example for example in unseen if len(example.article.sentences) > SHORT):
        own = gate.relevances(example.article.sentences)
        relevances += [own[number] for number in _telling(example)]
    return round(float(np.quantile(relevances, 1 - RECALL)), 2)
