import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.core.records import Article, Document
from eventmill.lexicon.load import load_lexicon
from eventmill.text.analysis import Analysis


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


def analysis_of(lexicon, text, date="2024-03-14"):
    """Sentences are parted by |."""
    return Analysis(Article(Document(key="", date=date), re.sub("[{}]", "", text).split(" | ")), lexicon)


def actor_of(lexicon, text, date="2024-03-14"):
    """The actor of the phrase in braces."""
    [(n, sentence)] = [(n, sentence) for n, sentence in enumerate(text.split(" | ")) if "{" in sentence]
    return analysis_of(lexicon, text, date).actor(n, sentence.index("{"), sentence.index("}") - 1)


PHRASES = [
    ("{French troops in Mali} withdrew.", "FRAMIL"),
    ("{Troops in Mali} withdrew.", "MLIMIL"),
    ("{Hundreds of Kenyan teachers} marched.", "KENEDU"),
    ("{The president of Peru} spoke.", "PERGOV"),
    ("{The U.S. envoy to Iran} spoke.", "USAGOV"),
    ("{Syrian government troops} advanced.", "SYRMIL"),
    ("{Greek union officials} spoke.", "GRCLAB"),
    ("{Hezbollah officials} spoke.", "LBNREB"),
    ("{A former Chilean minister} spoke.", "CHLELI"),
    ("{Iran-backed Iraqi militias} advanced.", "IRQUAF"),
    ("{Anti-Israel protesters} marched.", "---OPP"),
    ("{Angry French farmers} marched.", "FRAAGR"),
    ("{Colombian communist guerrillas} advanced.", "COLREB"),
    ("{Tory rebels} voted.", "GBRPTY"),
    ("{The Kremlin} spoke.", "RUSGOV"),
    ("{Côte d’Ivoire} spoke.", "CIV"),
    ("{Serbian police} spoke.", "SRBCOP"),
    ("{Kenyan public officials} spoke.", "KENGOV"),
    ("{Peru's UN envoy} spoke.", "PERGOV"),
    ("{The UN's Sudan envoy} spoke.", "IGOUNO"),
    ("She met {her Thai counterpart}.", "THAGOV"),
    ("{The Lord’s Resistance Army} advanced.", "UGAREB"),
    ("{President Recip Erdogan} spoke.", "TURGOV"),
    ("{The Pakistani Taliban} advanced.", "PAKREB"),
]
NAMESAKES = [
    ("They ate {turkey} on Monday.", None),
    ("Kenya thanked {us} on Monday.", None),
    ("Kenya thanked {the US} on Monday.", "USA"),
    ("{Who} thanked Kenya?", None),
    ("Kenya thanked {the WHO} on Monday.", "IGOUNOWHO"),
    ("THE MAN {WHO} SHOT HIM FLED", None),
    ("{US} EXPELS DIPLOMATS", "USA"),
    ("{Jordan} condemned Iran.", "JOR"),
    ("Fans cheered Michael Jordan. | {Jordan} thanked them.", None),
    ("{Chad Miller} thanked them.", None),
    ("Foreign Minister Israel Katz spoke. | {Israel} recalled its envoy.", "ISR"),
    ("They flew with Air India. | {India} recalled its envoy.", "IND"),
    ("Melania Trump joined President Trump. | {Trump} thanked Japan.", "USAELI"),
    ("The US warned {Georgia}.", "GEO"),
    ("Voters queued in Atlanta. | {Georgia} extended polling hours.", "USA"),
    ("{Brussels} warned Poland.", "IGOEUR"),
    ("{Police in Brussels} arrested him.", "BELCOP"),
    ("Nigerian governors welcomed {Lyon}.", None),
    ("The European Central Bank (ECB) met. | {The ECB} spoke.", "IGOEURBUS"),
    ("It cost {US$4 billion}.", None),
    ("{A Microsoft spokesman} spoke.", "MNC"),
    ("Ships crossed {the Indian Ocean}.", None),
    ("Voting began in Kerala. | {Congress} accused the BJP.", "INDPTY"),
    ("Voting began in Lima. | {Congress} passed the law.", "---LEG"),
]
LEARNED = [
    ("Zambian Foreign Minister Tobias Nkandwe arrived. | {Nkandwe} spoke.", "ZMBGOV"),
    ("{Nkandwe} Slams Zimbabwe Over Tolls | Zambian Foreign Minister Tobias Nkandwe spoke.", "ZMBGOV"),
    ("ZAMBIAN FOREIGN MINISTER TOBIAS NKANDWE ARRIVED. | {NKANDWE} CRITICISED ZIMBABWE.", "ZMBGOV"),
    ("Zambia's Minister of Mines Tobias Nkandwe arrived. | {Mr Nkandwe} spoke.", "ZMBGOV"),
    ("Zambia's Minister of Mines Tobias Nkandwe arrived. | He met {the Minister of Mines of Peru}.", "PERGOV"),
    ("{European Council president Donald Tusk} spoke.", "IGOEUR"),
    ("Ali Musa, a Chadian rebel commander, arrived. | {Musa} spoke.", "TCDREB"),
    ("The Ghanaian police chief, Kofi Boateng, arrived. | {Boateng} spoke.", "GHACOP"),
    ("Chinese Finance Minister Lan Weiguo arrived. | {Lan} spoke.", "CHNGOV"),
    ("The Kenya Teachers Union (KTU) met. | {The KTU} spoke.", "KENLAB"),
    ("Zambian President Tobias Nkandwe arrived. | They met {Mary Nkandwe}.", None),
    ("Hezbollah chief Nadim Qarrow arrived. | {Qarrow} spoke.", "LBNREB"),
    ("Mia Qarrow, the head of the Bundesbank, arrived. | {Qarrow} spoke.", "DEUGOV"),
    ("Peru's ambassador to Japan Luis Qarrow arrived. | {Qarrow} spoke.", "PERGOV"),
    ("Kenya chief Tom Qarrow arrived. | {Qarrow} spoke.", None),
    ("Tobias Nkandwe visited Zambia. | {Nkandwe} spoke.", None),
]
PRONOUNS = [
    ("The Nigerian president spoke. | {He} accused Cameroon.", "NGAGOV"),
    ("The Nigerian president spoke. | He left. | {He} accused Cameroon.", "NGAGOV"),
    ("The Nigerian president spoke. | She left. | {He} accused Cameroon.", None),
    ("The Nigerian president thanked {him}.", None),
    ("Greek farmers blocked a road. | {They} demanded aid.", "GRCAGR"),
    ("Iran said {it} had seized a tanker.", "IRN"),
    ("Iran reported a blast. | {It} killed four.", None),
]


@pytest.mark.parametrize(("text", "code"), PHRASES + NAMESAKES + LEARNED + PRONOUNS)
def test_the_code_of_a_phrase(lexicon, text, code):
    actor = actor_of(lexicon, text)
    assert (actor and actor.code) == code


@pytest.mark.parametrize(
    ("date", "code"),
    [("2009-01-19", "USAELI"), ("2009-01-20", "USAGOV"), ("2012", "USAGOV"), ("2020-03", "USAELI"), (None, "USAELI")],
)
def test_a_leader_is_the_government_only_in_office(lexicon, date, code):
    assert actor_of(lexicon, "{Barack Obama} spoke.", date).code == code


def test_a_group_of_two_countries_is_that_of_the_article(lexicon):
    assert actor_of(lexicon, "Bombs fell in Lahore. | {The Taliban} advanced.", "2010").code == "PAKREB"
    assert actor_of(lexicon, "Bombs fell in Kabul. | {The Taliban} advanced.", "2010").code == "AFGREB"


def test_a_phrase_says_how_far_it_is_an_actor(lexicon):
    assert not actor_of(lexicon, "{A man} spoke.").known
    assert actor_of(lexicon, "{A Palestinian man} spoke.").known
    assert not actor_of(lexicon, "{French wine} sold well.").headed
    assert actor_of(lexicon, "They met in {Moscow}.").place
    assert not actor_of(lexicon, "{Moscow} objected.").place


@pytest.mark.parametrize(
    ("dateline", "expected"),
    [
        ("KAMPALA (Reuters) - ", ("Kampala", "UGA")),
        ("TRIPOLI, Lebanon, Nov 18 (AFP) — ", ("Tripoli", "LBN")),
        ("ATHENS, Ga. (AP) — ", ("Athens", "USA")),
        ("New Delhi: ", ("Delhi", "IND")),
        ("SÃO PAULO -- ", ("São Paulo", "BRA")),
        ("QARROWMERE, Syria (AP) - ", ("Syria", "SYR")),
        ("QARROWMERE (AP) - ", None),
    ],
)
def test_datelines(lexicon, dateline, expected):
    analysis = analysis_of(lexicon, dateline + "Police came.")
    assert (analysis.dateline and (analysis.dateline.name, analysis.dateline.country)) == expected
    assert analysis.start(0) == len(dateline)


def test_a_dateline_in_lower_case(lexicon):
    assert analysis_of(lexicon, "ahmedabad: police came.").dateline.name == "Ahmedabad"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They met in Tripoli, Lebanon.", ["Tripoli", "Lebanon"]),
        ("Rebels struck near the northern town of Gao on Monday.", ["Gao"]),
        ("BOMBS FELL IN SAN MIGUEL AND USULUTAN", ["SAN MIGUEL", "USULUTAN"]),
        ("riots spread in vadodara", ["vadodara"]),
        ("They met in March, in a split second.", []),
    ],
)
def test_the_names_of_places_are_found_in_any_case(lexicon, text, expected):
    assert [found.name for found in analysis_of(lexicon, text).places(0)] == expected


def test_a_state_is_not_the_city_that_is_named_after_it(lexicon):
    [found] = analysis_of(lexicon, "Police came to Oklahoma.").places(0)
    assert "Oklahoma City" not in [place.name for place in found.places]
    assert found.places[0].precision == "region"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{Shabaab fighters} advanced.", "al-Shabaab"),
        ("{FARC rebels} advanced.", "FARC"),
        ("Hong Kong leader Carrie Lam spoke. | {Lam} left.", "Carrie Lam"),
        ("Zambian Foreign Minister Tobias Nkandwe arrived. | {He} spoke.", "Tobias Nkandwe"),
        ("{Kenyan police} came.", None),
    ],
)
def test_an_actor_has_one_spelling(lexicon, text, name):
    assert actor_of(lexicon, text).name == name


@pytest.mark.parametrize("text", ["Trump: Police came.", "BREAKING: Police came.", "Kenya (the host) Police came."])
def test_what_is_no_dateline(lexicon, text):
    assert analysis_of(lexicon, text).start(0) == 0


def test_issues_are_counted_unless_excluded(lexicon):
    assert analysis_of(lexicon, "Refugees and migrants need oil.").issues(0) == {"MIGRATION": 2, "ENERGY": 1}
    assert analysis_of(lexicon, "Spain sold olive oil.").issues(0) == {}


PIECES = (
    "Jordan Michael police a man He it They said of in the Nkandwe Minister Kenyan US , ( ) \" 's - | Congress company"
)
texts = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), min_size=1, max_size=14).map(" ".join)


@given(texts)
def test_mentions_do_not_overlap_or_depend_on_the_order_of_asking(lexicon, text):
    numbers = range(len(text.split(" | ")))
    forwards, backwards = analysis_of(lexicon, text), analysis_of(lexicon, text)
    found = [forwards.mentions(n) for n in numbers]
    assert found == [backwards.mentions(n) for n in reversed(numbers)][::-1]
    for mentions in found:
        offsets = [offset for mention in mentions for offset in (mention.start, mention.end)]
        assert offsets == sorted(offsets)
