import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.text.casing import for_parser


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("China Slams US Over NATO Bill", "China slams US over NATO bill"),
        ("RUSSIA EXPELS US DIPLOMATS", "Russia expels US diplomats"),
        ("Norway, Sweden and Finland met in Oslo.", "Norway, Sweden and Finland met in Oslo."),
        ("LIMA, March 4 (AP) — Peru’s army withdrew.", "Peru's army withdrew."),
        (
            "Troops shelled the town all night long, officials said on Monday.",
            "Troops shelled the town all night long .",
        ),
        (
            "Speaking at the summit in Lima today, Lula said he agreed.",
            "Speaking at the summit in Lima today, Lula said he agreed.",
        ),
    ],
)
def test_what_the_parser_is_shown(written, shown):
    assert " ".join(for_parser(written).split()) == shown


@given(st.text() | st.text("AZaz İß’“-—:(), "))
def test_no_character_moves(sentence):
    assert len(for_parser(sentence)) == len(sentence)
