"""Fetches the encoder from Hugging Face, and verifies it."""

from pathlib import Path

from platformdirs import user_cache_path

from ...core.errors import ExtractorError
from ...core.settings.pipeline import ParserSettings
from ..fetching import Part, downloading, fetch_missing

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
PARTS = (
    Part(WEIGHTS, WEIGHTS, 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    Part(TOKENIZER, TOKENIZER, 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
)


def install(folder: str | None = None, hub: str = ParserSettings.encoder_hub) -> Path:
    """Fetch whatever is missing or damaged, and return the folder."""
    home = Path(folder).expanduser().resolve() if folder else user_cache_path("eventmill") / ENCODER.partition("/")[2]
    address = f"{hub.rstrip('/')}/{ENCODER}/resolve/{REVISION}"
    try:
        fetch_missing(home, PARTS, "the extractor's encoder", lambda part: downloading(f"{address}/{part.archive}"))
    except OSError as error:
        raise ExtractorError(
            f"The extractor's encoder could not be fetched into {home}: {error}. Check the network and the free space, "
            "and run the same command again. With no network, copy that folder from another machine and name it with "
            "--encoder-dir, or code with the dictionaries alone: --no-extractor."
        ) from error
    return home
