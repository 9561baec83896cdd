"""What the verb dictionaries propose, before the extractor or the judge has a say."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.coder.patterns.proposals import match_patterns
from eventmill.core.records import Article, Document
from eventmill.text.analysis import Analysis
from eventmill.text.casing import for_parser


def proposals_of(coder, text, tree=None):
    analysis = Analysis(Article(Document(key="", date="2024-03-14"), [text]), coder.lexicon)
    return match_patterns(analysis, 0, tree or coder.parse([for_parser(text)])[0]).proposals


def coded(coder, text):
    found = set()
    for proposal in proposals_of(coder, text):
        sides = ([party.actor and party.actor.code for party in side] for side in (proposal.sources, proposal.targets))
        for source, target in product(*(side or [None] for side in sides)):
            found.add(f"{source} {proposal.code} {target}")
            if proposal.mirror and source and target:
                found.add(f"{target} {proposal.mirror} {source}")
    return sorted(found)


GRAMMAR = [
    ("Mali has been sharply criticised by France.", ["FRA 111 MLI"]),
    ("Spain and Italy condemned Russia.", ["ESP 111 RUS", "ITA 111 RUS"]),
    ("France and Germany met.", ["DEU 040 FRA", "FRA 040 DEU"]),
    ("India and Pakistan accused each other.", ["IND 112 PAK", "PAK 112 IND"]),
    ("Ukraine received weapons from Poland.", ["POL 072 UKR"]),
    ("Ukraine came under attack from Russia.", ["RUS 190 UKR"]),
    ("Sweden announced the suspension of aid to Mali.", ["SWE 162 MLI"]),
    ("France lifted sanctions imposed on Mali.", ["FRA 085 MLI", "None 163 MLI"]),
    ("Britain threatened to cut aid to Uganda.", ["GBR 1311 UGA"]),
    ("France called on Rwanda to withdraw its forces.", ["FRA 0256 RWA"]),
    ("Greece ruled out talks with Turkey.", ["GRC 125 TUR"]),
    ("Italy won't send aid to Libya.", ["ITA 122 LBY"]),
    ("Japan is prepared to offer Iran a loan.", ["JPN 0331 IRN"]),
    ("Iran denied attacking Saudi Arabia.", ["IRN 016 SAU"]),
    ("Ethiopian troops attacked Somali militants, Kenya said.", ["ETHMIL 190 SOMREB"]),
    ("Fighting between Armenia and Azerbaijan broke out on Tuesday.", ["ARM 190 AZE", "AZE 190 ARM"]),
    ("China Slams US Over Hong Kong Bill", ["CHN 111 USA"]),
    ("India to hold talks with Pakistan", ["IND 036 PAK"]),
    ("Italy praised Malta and thanked Spain.", ["ITA 051 ESP", "ITA 051 MLT"]),
    # Who acts
    ("Border row: Chile accuses Peru", ["CHL 112 PER"]),
    ("Chile, Peru sign trade pact", ["CHL 057 PER", "PER 057 CHL"]),
    ("The Kabul bombing killed 12 Afghan soldiers.", ["None 183 AFGMIL"]),
    ("Chadian troops were deployed to Niger.", ["TCDMIL 154 NER"]),
    ("Sanctions were imposed by Canada on Belarus.", ["CAN 163 BLR"]),
    ("Mali's ruler stayed home, with Niger condemning Algeria.", ["NER 111 DZA"]),
    ("Chile and Peruvian fishermen accused Ecuador.", ["CHL 112 ECU", "PERAGR 112 ECU"]),
    ("Kenyan President Jo Doe, left, praises Uganda.", ["KENGOV 051 UGA"]),
    ("(Lima, Peru) Chilean troops arrested Bolivian miners.", ["CHLMIL 173 BOLLAB"]),
    ("Figures released by Brazil's statistics agency show a rise.", []),
    # To whom
    ("Iran's president urged technology companies to leave.", ["IRNGOV 020 ---BUS"]),
    ("Kenyan students took part in a debate in March.", []),
    ("France agreed to shield Mali.", ["FRA 030 MLI"]),
    ("Kenya is cooperating against Somalia with Ethiopia.", ["ETH 060 KEN", "KEN 060 ETH"]),
    ("Spain agreed with Morocco to release the Algerian prisoners.", ["ESP 0353 MAR"]),
    ("Peru repeated its demand that Chile pay for the damage.", ["PER 100 CHL"]),
    ("Ukraine filed a lawsuit in a Dutch court against Russia.", ["UKR 115 RUS"]),
    ("Kenyan police are investigating whether the Ugandan army crossed the border.", ["KENCOP 090 UGAMIL"]),
    ("Malian rebels held around 200 French tourists hostage.", ["MLIREB 181 FRACVL"]),
    ("Norway launched a mediation effort to help Venezuela.", ["NOR 045 VEN"]),
    ("Spain condemns Peru - Daily Herald", ["ESP 111 PER"]),
    # Stance and mood
    ("Greece's prime minister said Greece would resume talks with Turkey.", ["GRC 036 TUR"]),
    ("Egypt ordered the French journalist to be released.", ["EGY 1053 FRAMED"]),
    ("Iran said it would never negotiate with France.", ["IRN 125 FRA"]),
    ("Germany said Russia must do more.", ["DEU 100 RUS"]),
    ("China stands ready to strengthen ties with Kenya.", ["CHN 032 KEN"]),
    ("The vote came a week after Iran freed a French student.", ["IRN 0841 FRAEDU"]),
]
IDIOMS = [
    ("Iran took a swipe at France.", "111"),
    ("Russia pointed the finger at Ukraine.", "112"),
    ("The Saudi ambassador called on the Pakistani prime minister.", "040"),
    ("The French president flew to Beirut.", "042"),
    ("China has written off Cameroon's debt.", "071"),
    ("Britain backed away from its demand on Ireland.", "080"),
    ("Ethiopia handed the town back to Eritrea.", "084"),
    ("Washington stepped up pressure on Pakistan.", "100"),
    ("Italy closed its ports to Germany.", "120"),
    ("Japan put China on notice.", "130"),
    ("Chinese warplanes entered Taiwan's airspace.", "150"),
    ("Canada hit Belarus with new sanctions.", "163"),
    ("Israel struck a Syrian base.", "190"),
]
NOT_EVENTS = [
    "Neither France nor Germany condemned Israel.",
    "Egypt failed to arrest the Libyan rebels.",
    "It is not true that Iran attacked Iraq.",
    "Analysts fear that China will invade Taiwan.",
    "Israel is expected to attack Lebanon.",
    "Should Iran attack Israel, oil will soar.",
    "Did Russia bomb Poland?",
    "Russia would have invaded Georgia.",
    "Rumours that Chad attacked Sudan are false.",
    "Japan's exports hit China hard.",
    "France battled Germany for the contract.",
    "India thrashed Australia by six wickets.",
    "Japan space probe on its way home",
    "Analysts said China would invade Taiwan.",
    "The Cuba embargo was lifted.",
    "The British prime minister is defending his seat.",
    "Spain sought to defend Italy.",
    "Hong Kong protests: schools stay shut",
    "Australia warned its citizens against travel to Mali.",
    '"Working together, France and Spain have built a better world for us all," the minister said.',
]


@pytest.mark.parametrize(("text", "expected"), GRAMMAR)
def test_the_sides_and_the_stance_are_found(coder, text, expected):
    assert coded(coder, text) == expected


@pytest.mark.parametrize(("text", "code"), IDIOMS)
def test_an_idiom_has_its_code(coder, text, code):
    assert code in [report.split()[1] for report in coded(coder, text)]


@pytest.mark.parametrize("text", NOT_EVENTS)
def test_what_only_looks_like_an_event_gives_nothing(coder, text):
    assert coded(coder, text) == []


WORDS = "Chile Peru urged to attack talks with denied was by and not said that , aid of will".split()  # noqa: SIM905
LEAVES = st.tuples(st.sampled_from("NNP NN VBD VBN VB VBG TO IN CC RB MD JJ , POS WDT".split()), st.sampled_from(WORDS))  # noqa: SIM905
LABELS = st.sampled_from(["S", "NP", "VP", "PP", "SBAR", "ADJP", "FRAG", "SINV"])
TREES = st.recursive(LEAVES, lambda nodes: st.tuples(LABELS, st.lists(nodes, min_size=1, max_size=4)), max_leaves=25)


def written(node):
    label, content = node
    if isinstance(content, str):
        return f"({label} {content})", content
    trees, texts = zip(*map(written, content), strict=True)
    return f"({label} {' '.join(trees)})", " ".join(texts)


@given(TREES)
def test_any_tree_is_matched_without_error(coder, node):
    start = ("S", [("NP", [("NNP", "Spain")]), ("VP", [("VBD", "condemned"), ("NP", [("NNP", "Italy")])])])
    tree, text = written(("S", [start, node]))
    for proposal in proposals_of(coder, text, tree):
        assert text[slice(*proposal.trigger)] in text.split()


def test_a_long_chain_of_stances_is_matched(coder):
    assert coded(coder, "Chile " + "denied a request for " * 40 + "aid to Peru.") != []
