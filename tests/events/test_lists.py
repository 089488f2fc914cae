"""The preview of a pasted or uploaded list, used through its own form."""

from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Switches
from tests.support.events import Evening, someone
from tests.support.lists import workbook
from tournaments.clubs import membership
from tournaments.events import field, naming

pytestmark = pytest.mark.django_db


class Preview(HTMLParser):
    """Holds what a browser would post."""

    def __init__(self, evening, response):
        super().__init__()
        self.evening, self.response, self.fields = evening, response, {"take": []}
        self.text = response.text
        self.feed(self.text.partition('<form id="preview"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self.select = has["name"]
        elif tag == "option" and "selected" in has:
            self.fields[self.select] = has["value"]
        elif has.get("type") == "checkbox":
            self.fields["take"] += [has["value"]] * ("checked" in has)
        elif tag == "input" and has["name"] != "post_key":
            self.fields[has["name"]] = has["value"]

    def press(self, tick=(), untick=(), **changes):
        take = {*self.fields["take"], *map(str, tick)} - set(map(str, untick))
        changes = {name.replace("_", "-", 1): value for name, value in changes.items()}
        assert changes.keys() <= {*self.fields, "update", "page", "show"}
        return post(self.evening, self.fields | changes | {"take": list(take)})

    def update(self, **changes):
        return self.press(update="", **changes)

    def add(self):
        assert 'id="add"' in self.text
        assert self.press().response.status_code == 302
        return names(self.evening)


def post(evening, fields):
    return Preview(evening, evening.client.post(f"{evening.url}import/", fields))


def paste(evening, text):
    return post(evening, {"pasted": text})


def upload(evening, content):
    return post(evening, {"file": SimpleUploadedFile("list", content)})


def names(evening):
    return list(evening.event.entries.exclude(status="out").values_list("name", flat=True))


def test_a_list_is_previewed_and_then_added_as_previewed():
    evening = Evening(0, capacity=3)
    page = upload(evening, "NAME;Seed\nAli;2\nعائشہ;1\n\nali;\nਸਿਮਰਨ;\n".encode("utf-16"))
    assert "To enter: 3. For the waiting list: 1." in page.text
    assert page.text.count("Another row has this name. Both are kept.") == 2
    assert (names(evening), evening.club.players.count()) == ([], 0)
    page.add()
    assert list(evening.event.entries.values_list("club_player__name", "status", "given_seed")) == [
        ("Ali", "in", 2),
        ("عائشہ", "in", 1),
        ("ali 2", "in", None),
        ("ਸਿਮਰਨ", "waiting", None),
    ]
    assert "changed since that preview" in page.press().text
    assert "not this event’s" in post(Evening(0), page.fields).text
    assert len(names(evening)) == 4


def test_online_a_list_finds_accounts_and_an_email_finds_only_a_member():
    evening, asha, bilal = Evening(0, venue="online"), someone("Asha"), someone("Bilal")
    for user in (asha, bilal):
        user.emailaddress_set.create(email=user.email)
    membership.join(evening.club.pk, asha)
    page = upload(evening, f"name,email\nA,{asha.email}\nB,{bilal.email}\nasha,\n".encode())
    assert "To enter: 1. For the waiting list: 0. Left out: 2." in page.text
    assert ("Bilal" in page.text, "The same person as row 2." in page.text) == (False, True)
    assert page.add() == ["Asha"]


def test_a_form_sent_twice_is_one_person_and_a_family_with_one_address_is_several():
    evening, asha = Evening(0), someone("Asha")
    asha.emailaddress_set.create(email=asha.email)
    membership.join(evening.club.pk, asha)
    rows = "".join(f"{name},{asha.email}\n" for name in ("Asha V", "Dev", "asha v"))
    paste(evening, f"Your name,Email\n{rows}").add()
    assert list(evening.event.entries.values_list("name", "user")) == [
        ("Asha", asha.pk),
        ("Dev", None),
    ]


def test_an_oversized_list_is_refused_whole():
    page = upload(Evening(0), b"Ali\n" * 300_000)
    assert ("over 1000 KB" in page.text, "list" in page.fields) == (True, False)


def test_rows_are_dropped_taken_and_corrected_and_nothing_unseen_is_added():
    evening = Evening(0)
    page = paste(evening, "Friday:\n1. Asha\n2. Bilal\n3. ~Chand~\n4. ????? ???\n5.")
    for said in ("A heading or a remark.", "Crossed out.", "An empty place.", "Row 5: “"):
        assert said in page.text
    page = page.press(untick=[3], tick=[4], name_5=" Dev ", name_6="<b>Esha")
    assert ("The preview has your changes." in page.text, names(evening)) == (True, [])
    assert "<b>Esha" not in page.text
    assert page.update().add() == ["Asha", "Chand", "Dev", "<b>Esha"]


def test_a_bad_row_holds_up_nobody_else_and_is_named_afterwards():
    evening = Evening(0)
    page, client = paste(evening, "name,email\nAli,\nSana,nonsense"), evening.client
    assert "Row 3: “nonsense” is not an email address." in page.text
    done = client.post(f"{evening.url}import/", page.fields, follow=True)
    assert ("were left out: 3." in done.text, names(evening)) == (True, ["Ali"])


def test_pasted_and_edited_names_pass_the_word_filter():
    evening = Evening(0)
    Switches(pk=1, banned_words="rotter").save()
    page = paste(evening, "Asha\nR0tter Khan\nBilal").update(name_3="Big Rotter")
    assert all(f"Row {row} has a word in it" in page.text for row in (2, 3))
    assert page.add() == ["Asha"]


def test_the_encoding_is_named_and_changed_without_another_upload():
    page = upload(Evening(0), "Name\nJosé Núñez\nBilal\n".encode("mac-roman"))
    assert "read as Macintosh (Mac Roman)" in page.text
    page = page.update(read_encoding="cp1252", untick=[3])
    assert ("read as Western (Windows-1252)" in page.text, "JosŽ" in page.text) == (True, True)
    assert page.update(read_encoding="mac-roman").add() == ["José Núñez"]


def test_a_file_that_cannot_be_read_at_first_can_be_read_another_way():
    page = upload(Evening(0), b'Asha\n"Bilal\nChand')
    assert ("Row 2 has a quotation mark" in page.text, 'id="add"' in page.text) == (True, False)
    page = page.update(read_separator="lines").update(name_2="Bilal")
    assert page.add() == ["Asha", "Bilal", "Chand"]


def test_columns_in_doubt_are_confirmed_or_chosen():
    page = paste(Evening(0), "Khan,Ali\nSingh,Harpreet")
    assert ("not clear what column 2" in page.text, 'id="add"' in page.text) == (True, False)
    assert page.press().response.status_code == 200
    assert "To enter: 2." in page.update().text
    assert page.update(read_name="1", read_last_name="0").add() == ["Ali Khan", "Harpreet Singh"]


def test_a_sheet_and_its_row_of_headings_are_chosen():
    content = workbook(March=[["Asha"]], April=[["Wer", "Ort"], ["Bilal", "Köln"]])
    page = upload(Evening(0), content).update(read_sheet="April").update(read_header="1")
    assert "Is it “Wer”?" in page.text
    page = page.update()
    assert "These sheets are not read: “March”." in page.text
    assert page.add() == ["Bilal"]


def test_a_longer_version_adds_only_the_new_people_and_undoes_nothing():
    evening, first = Evening(0), "1. Ali\n2. Ali\n3. Asah\n4. Zed\n5. Chand\n6. Dev\n"
    paste(evening, first).update(name_3="Asha", untick=[4]).add()
    evening.do(field.withdraw, evening.entry("Chand").pk)
    evening.do(naming.rename, evening.entry("Dev").pk, "Dev Patel")
    evening.add("Esha")
    page = paste(evening, f"Friday:\n{first}7. *ESHA* ✅\n8. Farid\n9. Ali")
    assert "Already in the event: 5." in page.text
    assert page.add() == ["Ali", "Ali 2", "Asha", "Dev Patel", "Esha", "Farid", "Ali 3"]
    again = paste(evening, first)
    assert 'id="add"' not in again.text
    assert again.update(tick=[4, 5]).add()[-2:] == ["Zed", "Chand"]
    assert evening.event.entries.filter(name__startswith="Chand").count() == 1


@pytest.mark.parametrize("needs_check_in", [True, False])
def test_people_pasted_in_are_checked_in_as_those_typed_in_are(needs_check_in):
    evening = Evening(1, needs_check_in=needs_check_in)
    paste(evening, "Asha").add()
    assert [entry.checked_in for entry in evening.event.entries.all()] == [needs_check_in] * 2


def test_a_thousand_rows_keep_their_changes_from_page_to_page(django_assert_max_num_queries):
    evening = Evening(0, capacity=1000)
    rows = "".join(f"P{n},p{n}@example.org,,{n}\n" for n in range(2, 1002))
    page = paste(evening, f"Name,Email,Username,Seed\n{rows}")
    assert len(page.fields) + len(page.fields["take"]) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    page = page.press(page=10, untick=[2]).press(show="out", name_1001="Last")
    assert page.text.count("Edit row") == 1
    with django_assert_max_num_queries(90):
        added = page.add()
    assert (len(added), added[0], added[-1]) == (999, "P3", "Last")


def test_with_real_cards_a_name_finds_a_member_once_and_an_address_says_which_row():
    evening = Evening(0)
    for user in map(someone, ("Ali", "Sana")):
        user.emailaddress_set.create(email=user.email)
        membership.join(evening.club.pk, user)
    paste(evening, f"name,email,seed\nali,,1\nSana,,2\nSana,{someone('Sana').email},3").add()
    assert list(evening.event.entries.values_list("name", "user__username", "given_seed")) == [
        ("Ali", "Ali", 1),
        ("Sana 2", None, 2),
        ("Sana", "Sana", 3),
    ]
