"""What the words on a list mean, in English, Urdu, Hindi and Punjabi, also in Latin letters."""

import re
import unicodedata
from functools import lru_cache

from accounts.spelling import folded


@lru_cache(maxsize=64)
def words_of(text: str) -> tuple[str, ...]:
    plain = folded(text).replace("'", "")
    return tuple("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split())


class Phrases:
    """Words and phrases between commas, which match whole words from any keyboard."""

    def __init__(self, listed: str) -> None:
        phrases = {" ".join(words_of(phrase)) for phrase in listed.split(",")}
        self._pattern = re.compile(f" (?:{'|'.join(sorted(phrases, key=len, reverse=True))})(?= )")

    def are_in(self, text: str) -> bool:
        return self._pattern.search(f" {' '.join(words_of(text))} ") is not None

    def taken_from(self, text: str) -> str:
        return self._pattern.sub("", f" {' '.join(words_of(text))} ").strip()

    def are_all_of(self, text: str) -> bool:
        return self.are_in(text) and not self.taken_from(text)


WAITING = Phrases(
    "waiting, waitlist, wait list, wl, reserve, reserves, standby, stand by, backup, backups, subs,"
    "substitutes, intezar, ویٹنگ, انتظار, ریزرو, متبادل, वेटिंग, प्रतीक्षा, इंतज़ार, इंतजार, रिज़र्व,"
    "ਵੇਟਿੰਗ, ਉਡੀਕ, ਰਿਜ਼ਰਵ, ਰਾਖਵੇਂ"
)
ABSENT = Phrases(
    "not coming, not playing, not attending, not available, cant come, cannot come, cant make it,"
    "cant play, unavailable, cancelled, canceled, dropped out, withdrawn, absent, apologies,"
    "nahi aa, nahin aa, نہیں آ, غیر حاضر, नहीं आ, अनुपस्थित, ਨਹੀਂ ਆ, ਗੈਰਹਾਜ਼ਰ"
)
OUT = Phrases("out, no, nope, nahi, nahin, نہیں, नहीं, ਨਹੀਂ")
NOT_PEOPLE = Phrases(
    "rules, notes, note, agenda, prizes, details, schedule, instructions, menu,"
    "اصول, قواعد, ہدایات, نوٹ, नियम, सूचना, ਨਿਯਮ, ਨੋਟ"
)
COUNT_ME_IN = Phrases(
    "me, me too, im in, i am in, in, count me in, add me, yes, coming, im coming, please, pls, too,"
    "main, main bhi, haan, میں, بھی, ہاں, جی, حاضر, मैं, भी, हाँ, हां, ਮੈਂ, ਵੀ, ਹਾਂ"
)
ASIDE = Phrases(
    "maybe, late, paid, unpaid, confirmed, confirm, tentative, tbc, probably, if, will, after,"
    "until, leaving, leaves, arriving, coming, bringing, cash, pending, not sure, pm,"
    "shayad, pakka, شاید, دیر, لیٹ, پکا, کنفرم, शायद, देर, लेट, पक्का, ਸ਼ਾਇਦ, ਦੇਰ, ਲੇਟ, ਪੱਕਾ"
)
EMPTY_PLACE = Phrases(
    "empty, open, free, vacant, available, spot, slot, tbd, tba, bye, your name, your name here,"
    "name, naam, x, xxx, khali, خالی, खाली, ਖਾਲੀ"
)
# No person's name has these.
ANNOUNCEMENT = Phrases(
    "players, entrants, participants, attendees, list, names, your name, tournament, league, club,"
    "night, tonight, tomorrow, evening, game, games, getaway, thulla, venue, sign up, signup,"
    "week, please, pls, thanks, thank you, see you, everyone, bring, pm, spots, places, limit,"
    "who, whos, anyone, add, yours, hi all, hello, ok, okay, done, kaun, کون, कौन, ਕੌਣ,"
    "forwarded, omitted, this message, shukriya, khiladi, khilari, apna naam,"
    "کھلاڑی, کھلاڑیوں, فہرست, لسٹ, ٹورنامنٹ, شکریہ, اپنا نام, بجے, براہ, ملتے ہیں, جمعرات,"
    "खिलाड़ी, खिलाड़ियों, सूची, लिस्ट, टूर्नामेंट, धन्यवाद, शुक्रिया, अपना नाम, बजे, कृपया, मिलते हैं,"
    "ਖਿਡਾਰੀ, ਖਿਡਾਰੀਆਂ, ਸੂਚੀ, ਲਿਸਟ, ਟੂਰਨਾਮੈਂਟ, ਧੰਨਵਾਦ, ਆਪਣਾ ਨਾਮ, ਵਜੇ, ਕਿਰਪਾ ਕਰਕੇ, ਮਿਲਦੇ ਹਾਂ"
)
# Some are also names, so they count only when they are all that a line says.
OCCASION = Phrases(
    "monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, this, next, for, table,"
    "group, round, date, day, time, venue, place, where, when, fee, entry fee, جمعہ, ہفتہ, اتوار,"
    "گروپ, تاریخ, وقت, جگہ, गुरुवार, शुक्रवार, शनिवार, रविवार, तारीख, समय, जगह,"
    "ਵੀਰਵਾਰ, ਸ਼ੁੱਕਰਵਾਰ, ਸ਼ਨੀਵਾਰ, ਐਤਵਾਰ, ਤਾਰੀਖ, ਸਮਾਂ, ਥਾਂ"
)
_SMALL_PRINT = Phrases(
    "generated, printed, exported, created by, created with, powered by, last update, updated,"
    "copyright, all rights, arbiter, end of list, end of report, number of players, total players,"
    "swiss manager, swisssys, chess results, tournament director"
)
_TOTAL = Phrases("total, totals, grand total, average, count, کل تعداد, ٹوٹل, कुल, ਕੁੱਲ")
_LINK_OR_PAGE = re.compile(r"https?://|www\.|©|^page \d|^\d+ (players|entrants|entries)", re.I)


def is_small_print(text: str) -> bool:
    """What a program or a spreadsheet puts under a list."""
    return bool(
        _LINK_OR_PAGE.search(text)
        or _SMALL_PRINT.are_in(text)
        or _TOTAL.are_all_of(re.sub(r"\d", "", text))
    )
