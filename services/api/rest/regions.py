"""Routes for the regions that the `region` filter knows."""

from typing import Any

from pydantic import BaseModel, Field

from ...query.names.regions import add_region, all_regions, remove_region
from ..context import current
from .routes import MOST_ITEMS, Words, group

api = group("regions", "Groups of countries, for the `region` filter.")


class Name(BaseModel):
    name: Words


class Region(Name):
    countries: list[Words] = Field(max_length=MOST_ITEMS, examples=[["Nigeria", "Niger", "Chad", "Cameroon"]])


class Regions(BaseModel):
    items: list[Region]


@api.get("/regions", responses={200: Regions})
def list_regions() -> dict[str, Any]:
    """Your own regions, and then those that are built in"""
    with current().store.read() as connection:
        return {"items": [{"name": name, "countries": found} for name, found in all_regions(connection).items()]}


@api.post("/regions", responses={200: Region})
def define_region(body: Region) -> dict[str, Any]:
    """Define a region by countries and other regions, in place of any of that name"""
    with current().store.write() as connection:
        return {"name": body.name, "countries": add_region(connection, body.name, body.countries)}


@api.delete("/regions/<path:name>", responses={204: None})
def delete_region(path: Name) -> tuple[str, int]:
    """Remove a region of your own"""
    with current().store.write() as connection:
        remove_region(connection, path.name)
    return "", 204
