"""The words for actions and their classes."""

from ...core.cameo import actions

QUAD_CLASS_NAMES = ("Verbal cooperation", "Material cooperation", "Verbal conflict", "Material conflict")


def plain_label(label: str) -> str:
    """An action's label, less the words that only make sense in the codebook's table."""
    return label.removesuffix(", not specified below")


def codes_labelled(label: str) -> list[str]:
    wanted = plain_label(label.casefold())
    return [action.code for action in actions().values() if plain_label(action.label).casefold() == wanted]
