"""The ways in which news introduces a name: by a title, an appositive or a bracketed acronym."""

from msgspec.structs import replace

from ..core.actor_codes import STATELESS
from ..lexicon.mentions import Kind, Mention
from ..lexicon.words import POSSESSIVE
from .noun_phrases import Reading, core_end, read_phrase
from .sentence import Sentence

_LONGEST_APPOSITIVE = 14


def introduction(sentence: Sentence, first: int, stop: int) -> Reading | None:
    """Who the sentence says that the name at these words is."""
    reading = _by_acronym(sentence, first, stop) or _by_title(sentence, first) or _by_appositive(sentence, first, stop)
    return reading if reading and reading.actor.headed and not reading.actor.place else None


def title_start(sentence: Sentence, first: int) -> int:
    """The first word of the titles and modifiers that stand before a word."""
    vocabulary, ends = sentence.vocabulary, {mention.stop: mention.first for mention in sentence.mentions}
    while sentence.joined(first):
        word = sentence.words[first - 1]
        titled = first - 1 in sentence.capitals and word not in vocabulary.common and not sentence.headline
        if first in ends:
            first = ends[first]
        elif titled or word in vocabulary.modifiers or word in vocabulary.former or word == POSSESSIVE:
            first -= 1
        else:
            break
    return first


def _by_acronym(sentence: Sentence, first: int, stop: int) -> Reading | None:
    """The SLM of "Sudan Liberation Movement (SLM)"."""
    if not (sentence.tokens.gaps[first].endswith("(") and sentence.tokens.written[first].isupper() and first):
        return None
    start = title_start(sentence, first - 1)
    while sentence.word(start - 1) in ("OF", "FOR", "AND") and start - 2 in sentence.capitals:
        start = title_start(sentence, start - 2)
    words, vocabulary = sentence.words[start:first], sentence.vocabulary
    if stop - first > 1 or (vocabulary.bodies.isdisjoint(words) and vocabulary.collectives.isdisjoint(words)):
        return None
    reading = read_phrase(sentence, start, first)
    return replace(reading, role="") if reading and reading.role else None  # With no role it would pass for the state.


def _by_title(sentence: Sentence, first: int) -> Reading | None:
    """The name in "Foreign Minister Nkandwe", "UPND chief Nkandwe" and "the Minister of Mines, Tobias Nkandwe"."""
    end = first - (sentence.word(first - 1) in sentence.vocabulary.honorifics)
    end -= sentence.word(end - 1) == "CHIEF" and "," in sentence.tokens.gaps[end - 1]
    parted = end > 0 and "," in sentence.tokens.gaps[end] and _is_set_off(sentence, first)
    if not (parted or sentence.joined(end)):
        return None
    if role := _role_ending(sentence, end):
        return read_phrase(sentence, title_start(sentence, role.first), end)
    if sentence.word(end - 1) in sentence.vocabulary.posts:
        return _read_post(sentence, end - 1, end)
    return _by_field(sentence, first, end, parted)


def _by_field(sentence: Sentence, first: int, end: int, parted: bool) -> Reading | None:
    """A title that goes on with "of", "for" or "to"."""
    start = title_start(sentence, _mention_start(sentence, end - 1) if parted else end)
    start -= sentence.word(start - 1) == "THE"
    link = next((index for index in range(end - 1, start - 2, -1) if sentence.word(index) in ("OF", "FOR", "TO")), 0)
    named = link + 1 + (sentence.word(link + 1) == "THE") < first or any(
        run[0] == first and run[1] - first > 2 for run in sentence.runs
    )
    if not (link and named):
        return None
    role, vocabulary = _role_ending(sentence, link), sentence.vocabulary
    if not role or sentence.head(role) in vocabulary.bodies:
        return None
    is_title = parted or role.stop - 1 in sentence.capitals or sentence.head(role) in vocabulary.envoys
    return read_phrase(sentence, title_start(sentence, role.first), end) if is_title else None


def _mention_start(sentence: Sentence, index: int) -> int:
    return next((mention.first for mention in sentence.within(index, index + 1)), index)


def _read_post(sentence: Sentence, post: int, stop: int) -> Reading | None:
    """The holder of a post stands for the body. A country alone is no body, as in "Kenya's team chief"."""
    start = post - (sentence.word(post - 1) == "CO") - (")" in sentence.tokens.gaps[post])
    reading = read_phrase(sentence, title_start(sentence, _mention_start(sentence, start)), stop, post)
    if not reading or not (reading.actor.code.role or reading.actor.code in STATELESS):
        return None
    return replace(reading, role=sentence.words[post])


def _role_ending(sentence: Sentence, stop: int) -> Mention | None:
    return next((one for one in sentence.mentions if one.stop == stop and one.kind is Kind.ROLE), None)


def _is_set_off(sentence: Sentence, first: int) -> bool:
    stop = next((run[1] for run in sentence.runs if run[0] == first), first)
    return stop - first > 1 and sentence.tokens.gaps[stop].startswith((",", ".", " ("))


def _by_appositive(sentence: Sentence, first: int, stop: int) -> Reading | None:
    """The name in "Ali Musa, a rebel commander" and in "Ali Musa, 41, Chad's envoy"."""
    start = stop + sentence.word(stop).isdigit()
    if stop - first < 2 or start >= len(sentence.words) or not sentence.tokens.gaps[start].startswith(","):
        return None
    start += 2 * (sentence.words[start] == "WHO" and sentence.word(start + 1) in ("IS", "WAS"))
    limit = min(start + _LONGEST_APPOSITIVE, len(sentence.words))
    end = next((index for index in range(start + 1, limit) if "," in sentence.tokens.gaps[index]), limit)
    core_stop = core_end(sentence, start, end)
    roles = [mention for mention in sentence.within(start, core_stop) if mention.kind is Kind.ROLE]
    posts = (index for index in range(start, core_stop) if sentence.words[index] in sentence.vocabulary.posts)
    if not roles and (post := next(posts, None)) is not None and title_start(sentence, post) <= start + 1:
        return _read_post(sentence, post, end)
    if not roles:
        return None
    opens = sentence.words[start] in ("A", "AN", "THE") or title_start(sentence, roles[-1].first) <= start
    return read_phrase(sentence, start, end, roles[-1].stop - 1) if opens else None
