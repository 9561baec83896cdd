"""Rebuilds the codes of languages, and the names of countries in each: `python -m training.languages`."""

import re
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
import pycountry
from babel import Locale, localedata
from babel.core import get_cldr_version

from eventmill.core.country_names import NAMES
from eventmill.core.language_codes import CODES


def names_in(language: str) -> list[tuple[str, str]]:
    territories = Locale.parse(language).territories
    found = ((territories.get(country.alpha_2), country.alpha_3) for country in pycountry.countries)
    return [(re.sub(r" ?[(（].*", "", name), code) for name, code in found if name]


def language_codes() -> dict[str, str]:
    """By each of ISO 639's codes and names. Where a code is also another language's name, the code wins."""
    return {
        name.lower(): getattr(language, "alpha_2", language.alpha_3)
        for field in ("name", "bibliographic", "alpha_3", "alpha_2")
        for language in pycountry.languages
        if (name := getattr(language, field, None)) and language.type != "S"  # Special codes, such as `und`.
    }


def main() -> None:
    CODES.write_bytes(msgspec.json.encode(language_codes(), order="sorted"))
    credit = (
        f"From the Unicode CLDR {get_cldr_version()}. Copyright Unicode, Inc., under the Unicode License v3 "
        "(https://www.unicode.org/license.txt).\n"
    )
    with ZipFile(NAMES, "w") as archive:
        archive.writestr(ZipInfo("CREDIT.txt"), credit)
        for language in sorted(name for name in localedata.locale_identifiers() if "_" not in name):
            archive.writestr(ZipInfo(f"{language}.json"), msgspec.json.encode(names_in(language)), ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main()
