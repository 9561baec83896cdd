"""What becomes of an action when it is urged, promised, refused or foretold rather than done."""

from dataclasses import replace

from ...lexicon.verbs.codes import CONSENT, ON_THE_GROUND
from ...lexicon.verbs.grammar import Stance, combine, word_class
from ..syntax.clauses import Clause, Mood
from ..syntax.phrases import Phrase, after
from .actions import Action
from .actors import Actors

DONE = (Stance.PERFORM, Stance.PROCEED, Stance.RECEIVE)
ADDRESSED = (Stance.APPEAL, Stance.DEMAND)


def takes(clause: Clause, stance: Stance, inner: Clause) -> bool:
    """Whether the inner clause is what the stance is about, and not its purpose as in "cut aid to punish Mali"."""
    if stance in (Stance.PERFORM, Stance.RECEIVE):
        return False
    if inner.mood is not Mood.INFINITIVE and clause.word.word in word_class("SAY"):
        return inner.is_subjunctive
    if inner.mood is not Mood.INFINITIVE and inner.word.label != "VBG":
        is_wish = inner.mood is not Mood.WILL and not inner.holder
        return stance is Stance.DENY or (stance in ADDRESSED and (is_wish or clause.is_noun))
    if stance in ADDRESSED:
        return bool(clause.objects) or clause.word.word not in word_class("STRIVE")
    if inner.holder:
        return inner.holder is clause.phrase or (
            stance is Stance.REFUSE and inner.holder.head.word in word_class("PROPOSAL")
        )
    return not clause.objects and (inner.subject is clause.subject or inner.passive)


def under_stance(clause: Clause, stance: Stance, inner: Clause, action: Action, actors: Actors) -> Action | None:
    """The outer clause's action, given that of the clause or noun that it governs."""
    code = combine(Stance.REFUSE if stance in DONE else Stance.STOP, action.code) if inner.negated else action.code
    if not code or not (code := combine(stance, code)):
        return None
    if stance is Stance.RECEIVE:
        giver = _giver(inner, actors)
        return replace(action, source=giver, target=clause.subject, clause=clause) if giver else None
    outer = replace(action, code=code, source=clause.subject, clause=clause)
    if stance not in ADDRESSED and _is_among_themselves(clause, action, actors):
        return replace(outer, mirror=code, target=None)
    addressees = _addressees(clause, stance, inner, actors)
    target = next(iter(addressees), None) or _concerned(clause, stance, inner, action, actors)
    return replace(outer, mirror=action.mirror if code == action.code else None, target=target)


def in_mood(action: Action, clause: Clause, actors: Actors) -> Action | None:
    """What will or must happen has not happened, but to say so is a promise, a refusal or a demand."""
    mood, speaker = clause.mood, clause.speaker
    if clause.is_fact:
        is_mere_description = clause.background and clause.passive and not action.code.startswith(ON_THE_GROUND)
        return None if is_mere_description else action
    is_official = actors.speaks_for(speaker, clause.subject)
    is_headline_future = mood is Mood.INFINITIVE and clause.subject is not None and speaker is None
    if mood is Mood.WILL or is_headline_future or (mood is Mood.WOULD and is_official):
        stance = Stance.REFUSE if clause.negated else Stance.INTEND if is_official else Stance.PLAN
    elif mood in (Mood.MUST, Mood.SHOULD) and speaker and not is_official and not clause.negated:
        stance = Stance.DEMAND if mood is Mood.MUST else Stance.APPEAL
        action = replace(action, source=speaker, target=clause.subject)
    elif mood is Mood.FACT and action.code.startswith(CONSENT):
        stance = Stance.REFUSE
    else:
        return None
    code = combine(stance, action.code)
    return replace(action, code=code, mirror=code if action.mirror and not action.target else None) if code else None


def _is_among_themselves(clause: Clause, action: Action, actors: Actors) -> bool:
    """As in "Chile and Peru agreed to a truce", but not "agreed to help Haiti"."""
    is_mutual = action.mirror == action.code or clause.word.word in word_class("MUTUAL")
    has_third_party = action.target and actors.is_coded(action.target) and not actors.is_place(action.target)
    return is_mutual and not has_third_party and actors.is_compound(clause.subject)


def _giver(noun: Clause, actors: Actors) -> Phrase | None:
    return next(filter(actors.is_coded, noun.after("FROM", "BY")), None)


def _addressees(clause: Clause, stance: Stance, inner: Clause, actors: Actors) -> list[Phrase]:
    """An appeal is directed at whoever is asked, and a refusal at whoever asked."""
    others = [phrase for phrase in clause.objects if all(part.head is not inner.word for part in phrase.contents())]
    parties = list(filter(actors.is_party, others))
    if stance in ADDRESSED:
        parties += [inner.subject] if inner.subject and inner.subject is not clause.subject else []
        parties += filter(actors.is_party, after(clause.links, ("ON", "UPON", "TO", "FROM")))
    elif stance is Stance.REFUSE and clause.objects:
        parties += [*filter(actors.is_named, clause.objects), *filter(actors.is_coded, clause.after("FROM", "BY"))]
    return parties


def _concerned(clause: Clause, stance: Stance, inner: Clause, action: Action, actors: Actors) -> Phrase | None:
    """Whoever would gain or lose; failing an actor, the thing asked for or refused."""
    thing = inner.phrase if stance in (*ADDRESSED, Stance.REFUSE) else None
    partners = after(clause.links, ["WITH"])
    phrases = [*(phrase for phrase in partners if phrase.end < inner.word.start), action.target, *partners]
    if inner.phrase and clause.word.word in word_class("GIVE"):  # "gave Chile permission", read as one noun phrase
        phrases.append(inner.phrase.owner())
    return next((phrase for phrase in phrases if phrase and actors.is_coded(phrase)), action.target or thing)
