"""One version for all that shapes a report: code, word lists, dictionaries and weights."""

import ast
import hashlib
import io
import tokenize
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .cache import cached

PACKAGE = Path(__file__).parent.parent
EXTRACTOR = (
    "annotator/extractor/marking.py",
    "annotator/extractor/pieces.py",
    "annotator/extractor/weights.py",
    "core/gists.py",
    "core/marks.py",
    "core/sentences.py",
    "models/adapters.safetensors",
    "models/describer.onnx",
    "models/finder.onnx",
)
CODING = (
    *EXTRACTOR,
    *(f"{folder}/**/*.*" for folder in ("coder", "lexicon", "models", "text")),
    *(f"annotator/{name}" for name in ("corenlp/properties.py", "gate.py", "sifting.py")),
    *(f"core/{name}" for name in ("actor_codes.py", "cameo.*", "stop_words.txt", "store/event_sums.py", "terms.py")),
)
HASHED_ALREADY = "places.sqlite"
"""The gazetteer is large, and its hash is in the file beside it."""


@cache
def coding_version() -> str:
    return _version(CODING)


@cache
def extractor_version() -> str:
    """Marks that were stored under the same one need not be made again."""
    return _version(EXTRACTOR)


def _version(patterns: Iterable[str]) -> str:
    """Reading the files for their meaning is slow, so the result is kept for as long as their bytes are the same."""
    paths = sorted({path for pattern in patterns for path in PACKAGE.glob(pattern)}, key=Path.as_posix)
    files = [(path.name, path.read_bytes()) for path in paths if _counts(path)]
    key = _digest([*(content for _, content in files), Path(__file__).read_bytes()])
    return cached("versions", key, lambda: _digest(meaning(*file) for file in files))


def _counts(path: Path) -> bool:
    """Another process may be writing byte-code, under any name."""
    return not (path.name.startswith(".") or path.name == HASHED_ALREADY or path.parent.name == "__pycache__")


def meaning(name: str, content: bytes) -> bytes:
    """A file without comments, docstrings or its kind of line ending. Verbs keep their lines, which reports cite."""
    if not name.endswith((".py", ".toml", ".txt", ".tsv", ".json")):
        return content
    text = content.decode().replace("\r\n", "\n")
    if name.endswith(".toml"):
        return repr(tomllib.loads(text)).encode()
    if name.endswith(".py"):
        lines = _code_lines(text)
    else:
        lines = [line.partition("#")[0] if name.endswith(".txt") else line for line in text.split("\n")]
    return "\n".join(line.rstrip() for line in lines if line.strip() or ".verbs." in name).rstrip().encode()


def _code_lines(source: str) -> list[str]:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            for number in range(node.lineno - 1, node.end_lineno or 0):
                lines[number] = ""
    return lines


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
