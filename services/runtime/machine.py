"""How many workers this machine can carry."""

from pathlib import Path

import humanfriendly
import loky
import psutil

from ..annotator.parsing import PARSER_MB, PARSER_MB_PER_THREAD
from ..core.errors import SettingError
from ..core.settings import Settings

MB = 1_000_000
WORKER_MB = 330
FIXED_MB = 400
"""The main process and the clusterer."""
CGROUP_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def worker_count(settings: Settings) -> int:
    """One a core, since a worker and the Java thread that it waits for take turns; fewer if memory is short."""
    fixed, each = FIXED_MB, WORKER_MB
    if not settings.corenlp_url:
        fixed, each = fixed + PARSER_MB, each + PARSER_MB_PER_THREAD
    memory = _memory(settings.memory)
    fitting = (memory // MB - fixed) // each
    if fitting < 1:
        raise SettingError(
            f"eventmill needs {(fixed + each) / 1000:.1f} GB of memory, "
            f"and may use {humanfriendly.format_size(memory)}. "
            "Raise --memory or the container's limit, or use a CoreNLP server elsewhere with --corenlp-url."
        )
    cores: int = loky.cpu_count()
    return min(cores, settings.cores or cores, fitting)


def _memory(cap: str | None) -> int:
    limits = [psutil.virtual_memory().total * 3 // 4]
    limits += [int(text) for path in CGROUP_LIMITS if path.is_file() and (text := path.read_text().strip()).isdigit()]
    try:
        return min([*limits, humanfriendly.parse_size(cap)] if cap else limits)
    except humanfriendly.InvalidSize:
        raise SettingError(f"--memory cannot be {cap!r}. Write a size such as 4GB.") from None
