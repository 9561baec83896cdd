"""Settings of spikes and stories."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class StorySettings:
    window: Annotated[
        float, Meta(ge=1, le=8760, description="Hours for which a story stays live after its last document.")
    ] = 24.0
    similarity: Annotated[
        float, Meta(gt=0, le=1, description="How like a story a document must be to join it. Higher: smaller stories.")
    ] = 0.12
    spike_documents: Annotated[int, Meta(ge=2, description="Documents that must use a phrase for it to spike.")] = 10
    spike_domains: Annotated[int, Meta(ge=1, description="Outlets that must use a phrase for it to spike.")] = 5
    spike_lift: Annotated[float, Meta(ge=1, description="How many times its usual rate a phrase must reach.")] = 6.0
    spike_hours: Annotated[float, Meta(gt=0, le=8760, description="Hours within which a spike happens.")] = 5.0
