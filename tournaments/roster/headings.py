"""What a column's heading says that it holds, be it one word or a form's question."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tournaments.roster.wording import Phrases, words_of

NAME_FIELDS = ("name", "first_name", "last_name", "username")
_LABELS = {
    "name": "name names fullname playername displayname player players entrant entrants "
    "participant participants member members naam نام ناں नाम ਨਾਮ ਨਾਂ کھلاڑی खिलाड़ी ਖਿਡਾਰੀ",
    "first_name": "firstname givenname forename",
    "last_name": "lastname surname familyname",
    "email": "email emails emailaddress emailid mail",
    "username": "username user account login handle",
    "seed": "seed seeds seeding سیڈ सीड ਸੀਡ",
}
_LABELLED = {
    "".join(words_of(label)): field for field, labels in _LABELS.items() for label in labels.split()
}
_FIRST = "first, given, forename, pehla, پہلا, पहला, प्रथम, ਪਹਿਲਾ"
_LAST = (
    "last, family, surname, aakhri, آخری, خاندانی, अंतिम, आखिरी, उपनाम, सरनेम, कुलनाम,"
    "ਆਖਰੀ, ਆਖ਼ਰੀ, ਉਪਨਾਮ, ਗੋਤ"
)
_IS_FIRST, _IS_LAST = Phrases(_FIRST), Phrases(_LAST)
# In this order, as an "email address or user name" is no name.
_SUBJECTS = {
    "email": Phrases("email, e mail, gmail, ای میل, ایمیل, ईमेल, ई मेल, ਈਮੇਲ, ਈ ਮੇਲ"),
    "username": Phrases(
        "username, user name, account name, صارف نام, یوزر نیم, उपयोगकर्ता नाम, यूज़रनेम,"
        "ਵਰਤੋਂਕਾਰ ਨਾਮ, ਯੂਜ਼ਰਨੇਮ"
    ),
    "name": Phrases(
        "name, surname, forename, nickname, call you, who are you, who is playing, whos playing,"
        "naam,"
        "نام, ناں, اسم گرامی, नाम, उपनाम, सरनेम, कुलनाम, ਨਾਮ, ਨਾਂ, ਉਪਨਾਮ, ਗੋਤ"
    ),
}
_ASKING = Phrases(
    "what, whats, is, your, you, please, enter, type, write, tell, us, the, of, and, full, good,"
    "complete, real, player, players, participant, participants, entrant, member, attendee, here,"
    "should, shall, can, do, we, address, id, getaway, required, hi, hello, 1, 2, aap, ap, ka,"
    "aapka, apka, apna, kya, hai, pura, poora, likhein, tuhada, ki,"
    "آپ, کا, اپنا, کیا, ہے, پورا, مکمل, لکھیں, درج, کریں, براہ, کرم, کھلاڑی, پتہ, تہاڈا, کی, اے,"
    "आप, आपका, का, अपना, क्या, है, पूरा, शुभ, लिखें, लिखिए, दर्ज, करें, कृपया, खिलाड़ी, पता,"
    f"ਤੁਹਾਡਾ, ਆਪਣਾ, ਦਾ, ਕੀ, ਹੈ, ਪੂਰਾ, ਲਿਖੋ, ਦਰਜ, ਕਰੋ, ਖਿਡਾਰੀ, ਪਤਾ, {_FIRST}, {_LAST}"
)
_SOMEONE_ELSES = Phrases(
    "team, teams, club, clubs, partner, partners, father, fathers, mother, mothers, parent,"
    "parents, guardian, guardians, husband, husbands, spouse, friend, friends, guest, guests,"
    "emergency, school, college, company, city, event, tournament, file, form, middle, referred,"
    "walid, pita, والد, ٹیم, ساتھی, کلب, شہر, دوست, पिता, टीम, साथी, क्लब, शहर, दोस्त,"
    "ਪਿਤਾ, ਟੀਮ, ਸਾਥੀ, ਕਲੱਬ, ਸ਼ਹਿਰ, ਦੋਸਤ"
)
# Form tools and pairing programs add these, so they show a header even beside an unknown question.
_BOOKKEEPING = Phrases(
    "timestamp, start time, completion time, last modified time, submission date, submission id,"
    "submitted at, respondent id, start date, submit date, network id, response type, utc, id, sno,"
    "rank, rk, rtg, rating, fed, phone, phone number, mobile, ٹائم اسٹیمپ, ٹائم سٹیمپ, टाइमस्टैम्प,"
    "टाइमस्टैंप, ਟਾਈਮਸਟੈਂਪ"
)
_PAIRING = Phrases("sno, rank, rk, rtg, rating, elo, fed, pts")
_COMING = Phrases(
    "coming, attend, attending, rsvp, will you come, can you come, will you play, are you playing,"
    "آئیں گے, شرکت, आएंगे, आएँगे, ਆਓਗੇ"
)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{\{[^{}]*\}\}")
_ADDRESS = re.compile(r"\S@\S+\.\w")


class Sureness(IntEnum):
    MENTIONED = 1
    ASKED = 2
    LABELLED = 3


class Meaning(NamedTuple):
    field: str
    sureness: Sureness


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """Case, spacing, punctuation and a note in brackets make no difference."""
    # Except in "Name (First)". Microsoft Forms numbers a heading that it has used: "Name2".
    plain = re.sub(r"(?i)[(\[](first|last|middle)( name)?[)\]]", r" \1", heading)
    plain = re.sub(r"(?<=[a-z])\d$", " 2", _BRACKETED.sub(" ", plain))
    if field := _LABELLED.get("".join(words_of(plain))):
        return Meaning(field, Sureness.LABELLED)
    field = next((field for field, subject in _SUBJECTS.items() if subject.are_in(plain)), None)
    if field is None or _SOMEONE_ELSES.are_in(plain.rpartition("!")[2]):
        return None
    rest = _ASKING.taken_from(_SUBJECTS[field].taken_from(plain))
    is_passing = rest or "nickname" in words_of(plain)
    # "First, what is your name?" asks for all of it.
    part = re.sub(r"(?i)^first( of all| things first)?\s*[,:]", "", plain)
    if field == "name" and _IS_FIRST.are_in(part) != _IS_LAST.are_in(part):
        field = "first_name" if _IS_FIRST.are_in(part) else "last_name"
    return Meaning(field, Sureness.MENTIONED if is_passing else Sureness.ASKED)


def header_strength(cells: Sequence[str]) -> int:
    """How many cells are known headings, or 0 if this is no header."""
    if any(_ADDRESS.search(_BRACKETED.sub("", cell)) for cell in cells if "@" in cell):
        return 0
    meanings = [meaning for cell in cells if cell and (meaning := meaning_of(cell))]
    known = len(meanings) + sum(_BOOKKEEPING.are_all_of(cell) for cell in cells if cell)
    names_people = any(
        meaning.field in NAME_FIELDS and meaning.sureness > Sureness.MENTIONED
        for meaning in meanings
    )
    asks = bool(meanings) and len(cells) > 1 and any(c.endswith(("?", "؟")) for c in cells)
    is_stamped = len(cells) > 1 and is_bookkeeping(cells[0])
    return known if names_people or asks or is_stamped or known > 1 else 0


def is_bookkeeping(heading: str) -> bool:
    return _BOOKKEEPING.are_all_of(heading)


def is_a_pairing_programs(headings: Sequence[str]) -> bool:
    return any(map(_PAIRING.are_all_of, headings))


def asks_who_comes(heading: str) -> bool:
    return _COMING.are_in(heading)
