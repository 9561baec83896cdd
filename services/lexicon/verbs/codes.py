"""Families of CAMEO codes that the grammar treats alike. Each is a tuple of prefixes, for `str.startswith`."""


def _prefixes(text: str) -> tuple[str, ...]:
    return tuple(text.split())


VIOLENT = _prefixes("18 19 20")
MANOEUVRES = _prefixes("074 0874 151 152 153 154")
"""In a passive with no agent, the forces that are moved are the source."""
SELF_CONTAINED = _prefixes("034 035 045 055 080 081 082 083 085 087 09 123 124 132 133 14 15 172 175 183 184 191 196")
"""Whole with no target: "Egypt lifted its curfew"."""
ON_THE_GROUND = _prefixes("07 08 1033 14 15 16 17 18 19 20")
"""With no other target, the place is the target."""
CONFRONTING = _prefixes("045 082 09 14 15")
"""With no other target, it is aimed at whoever the rest of the clause names: "on strike until the government pays"."""
MEETING = _prefixes("040 041 046")
"""The other side is whom one meets with, and no one else."""
CONSENT = _prefixes("03 054 081 086")
"""Not to give it is to refuse it, whereas not to attack is no event."""
OF_OFFICE = _prefixes("0831")
"""A resignation is not aimed at a place that its sentence happens to name."""
OF_CLAUSES = _prefixes("01 02 03 081 086 10 11 12 13 175")
"""May be directed at someone in the clause that the verb governs: "refused to hear Chile"."""
OF_PURPOSES = (*OF_CLAUSES, *_prefixes("045 07 09 173 193"))
"""Or at an actor in its purpose: "gave money to help Chile"."""
