"""Damages sample files at random, and counts the readings that crash in eventmill's own code or take too long."""

import argparse
import random
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from eventmill.core.settings.inputs import InputSettings
from eventmill.formats import reading
from eventmill.formats.inputs import Input

TESTS = Path(__file__).parent.parent / "tests" / "formats"
SAMPLES = sorted(path for folder in ("samples", "small") for path in (TESTS / folder).iterdir())
SLOW_SECONDS = 2


def damaged(content: bytes, chance: random.Random) -> bytes:
    """Up to four changes: a stretch or a line is dropped, overwritten, repeated, moved or taken from another file."""
    for _ in range(chance.randint(1, 4)):
        parts = content.splitlines(keepends=True) if chance.random() < 0.5 else [bytes([byte]) for byte in content]
        start = chance.randrange(len(parts) + 1)
        end = start + chance.choice((0, 1, 2, 5, 40))
        stretch = b"".join(parts[start:end])[:200]
        other = chance.choice(chance.choice(SAMPLES).read_bytes().splitlines(keepends=True))
        parts[start:end] = [chance.choice((b"", chance.randbytes(2), stretch * 2, stretch[:20] * 500, other))]
        content = b"".join(parts)[:50_000]
    return content


def faults(path: Path) -> Iterator[str]:
    """A library may raise what it likes on a damaged file, which is then refused. Code written here may not."""
    errors: list[BaseException] = []
    started = time.process_time()
    with patch.object(reading, "raise_if_disk_full", errors.append):
        if not list(reading.read_input(Input(path.name, path), InputSettings())):
            yield "passed over in silence"
    if time.process_time() - started > SLOW_SECONDS:
        yield "slow"
    for error in errors:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if Path(reading.__file__).parent in Path(frame.filename).parents:
            yield f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


def fuzz(count: int, seed: int, folder: Path) -> Counter[str]:
    chance, found = random.Random(seed), Counter[str]()
    for number in range(count):
        sample = SAMPLES[number % len(SAMPLES)]
        (folder / sample.name).write_bytes(damaged(sample.read_bytes(), chance))
        found.update(f"{sample.name}: {fault}" for fault in faults(folder / sample.name))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = fuzz(options.files, options.seed, Path(folder))
    print(f"{options.files:,} damaged files from {len(SAMPLES)} samples: {found.total()} faults")
    for fault, count in found.most_common():
        print(f"  {count} {fault}")


if __name__ == "__main__":
    main()
