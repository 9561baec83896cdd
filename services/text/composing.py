"""Composes one code from a phrase's mentions: a country or an organisation, then roles."""

from ..core.actor_codes import STATELESS, ActorCode
from ..core.records import NO_COUNTRY
from ..lexicon.mentions import PLACES, Kind, Mention
from .sentence import Sentence

_PRIMARY = frozenset({"COP", "GOV", "INS", "JUD", "MIL", "OPP", "REB", "SEP", "SPY", "UAF"})
_OFFICES = frozenset({"GOV", "LEG", "MIL", "JUD", "COP", "SPY"})
_VAGUENESS = {"---GOV": 1, "---CVL": 2, "---PPL": 3}


def compose(sentence: Sentence, mentions: list[Mention]) -> ActorCode:
    mentions = [mention for mention in mentions if not _is_posting(sentence, mention, mentions)] or mentions
    base = _base(mentions)
    roles = [mention for mention in mentions if mention.kind is Kind.ROLE and not mention.code.endswith("~")]
    prefix = next((mention.code[:-1] for mention in mentions if mention.code.endswith("~")), "")
    titled = any(role.first < mentions[-1].first and not role.weak for role in roles)
    own = () if base.roles == ("ELI",) and titled else base.roles  # The text's title outweighs the dictionary's dates.
    if base in STATELESS:  # Their spokesmen and officials are no government's.
        roles = [role for role in roles if role.code != "---GOV"]
    pieces = _pieces(sentence, own, roles)
    if pieces and pieces[0] in _OFFICES and _is_former(sentence, mentions[0].first, mentions[-1].stop):
        pieces = ["ELI"]
    return ActorCode(prefix + base.home + "".join(dict.fromkeys(pieces)))


def _is_posting(sentence: Sentence, mention: Mention, mentions: list[Mention]) -> bool:
    """Whether the name says where an envoy is sent: "China's UN envoy", "envoy to Iran Jo Doe"."""
    envoys = sentence.vocabulary.envoys
    if mention.kind in (Kind.ROLE, Kind.PERSON):
        return False
    if sentence.word(mention.first - 1) == "TO":
        return sentence.word(mention.first - 2) in envoys
    sender = any(other.kind is not Kind.ROLE and other.first < mention.first for other in mentions)
    return sender and sentence.word(mention.stop) in envoys and sentence.word(mention.first - 1) != "AND"


def _pieces(sentence: Sentence, own: tuple[str, ...], roles: list[Mention]) -> list[str]:
    """The name's own roles and the firm ones beside it. Failing those, the least vague."""
    chosen = [role.code for role in roles if not yields(sentence, role)]
    if roles and not (chosen or own):
        chosen = [min(reversed(roles), key=lambda role: _VAGUENESS.get(role.code, 0)).code]
    if own == ("PTY",):  # A party's rebels bear no arms.
        chosen = [code for code in chosen if code != "---REB"]
    pieces = _one_primary([own, *(code.roles for code in chosen)])
    outranked = "REB" in pieces or not _OFFICES.isdisjoint(pieces)
    return [piece for piece in pieces if piece != "PTY" or not outranked]


def _base(mentions: list[Mention]) -> ActorCode:
    """A person or an organisation, else a country, else the country of a place."""
    named = [mention for mention in mentions if mention.kind is not Kind.ROLE]
    country = next((mention.code for mention in named if mention.is_country), None)
    specific = [mention for mention in named if not mention.is_country and mention.kind not in PLACES]
    fallback = country or next((mention.code for mention in named if mention.kind in PLACES), ActorCode(NO_COUNTRY))
    if not specific:
        return fallback
    code = specific[-1].code
    if specific[-1].kind is Kind.PERSON and specific[0].code.startswith("IGO") and len(named) < len(mentions):
        return specific[0].code  # The text's title outweighs the dictionary's dates.
    if code.startswith(NO_COUNTRY):
        return code.in_country(next((one.code for one in specific if NO_COUNTRY not in one.code), fallback).home)
    if country and specific[-1].rivals:
        return next(
            (rival for rival in (code, *specific[-1].rivals) if rival.home == country), code.in_country(country)
        )
    return code


def yields(sentence: Sentence, role: Mention) -> bool:
    """Whether the role gives way to any other: "officials" are the government's, "union officials" are not."""
    vague = role.stop - role.first == 1 and sentence.head(role) in sentence.vocabulary.yielding
    return vague or role.weak or role.code in ("---CVL", "---PPL")


def _one_primary(codes: list[tuple[str, ...]]) -> list[str]:
    """Keeps one primary role, so that "government troops" are MIL and "rebel soldiers" REB."""
    primary = [code for code in codes if not _PRIMARY.isdisjoint(code)]
    kept = next((code for code in primary if code != ("GOV",)), ("GOV",))
    return [part for code in codes if code == kept or code not in primary for part in code]


def _is_former(sentence: Sentence, first: int, stop: int) -> bool:
    return not sentence.vocabulary.former.isdisjoint(sentence.words[max(first - 1, 0) : stop])
