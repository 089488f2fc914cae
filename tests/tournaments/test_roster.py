import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.lists import workbook
from tournaments.roster import Entrant, RosterError, read_roster

CLEAN = 'name,email,seed\nعائشہ خان,a@example.org,1\n"Singh, Harpreet",,2\nਹਰਪ੍ਰੀਤ,h@example.org,\n'
ROWS = [
    ["عائشہ خان", "a@example.org", 1],
    ["Singh, Harpreet", None, 2.0],
    ["ਹਰਪ੍ਰੀਤ", "h@example.org"],
]
EXPECTED = [
    Entrant("عائشہ خان", "a@example.org", seed=1),
    Entrant("Singh, Harpreet", seed=2),
    Entrant("ਹਰਪ੍ਰੀਤ", "h@example.org"),
]
BODY = CLEAN.partition("\n")[2]


def separated_by(separator):
    return CLEAN.replace(",", separator).replace(f'"Singh{separator} Harpreet"', "Singh, Harpreet")


def read(content):
    return read_roster(content if isinstance(content, bytes) else content.encode())


def names(content):
    return [entrant.name for entrant in read(content)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        separated_by(";"),
        "sep=;\n" + separated_by(";"),
        separated_by("\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        " Player Name ,E-MAIL,Seed (1 is best)\n" + BODY,
        BODY,
        "Club night, 3 March\n\n" + CLEAN,
        "Players\n" + CLEAN,
        "Club night\n\n" + BODY,
        CLEAN.replace("\n", "\n,,\n\n"),
        f"```csv\n{CLEAN}Total,,3\n```\n",
        workbook(
            entries=[["Club night"], [], ["NAME", "Email", "Seed"], *ROWS], notes=[["Tea at 8"]]
        ),
        workbook(entries=ROWS),
    ],
    ids=range(15),
)
def test_every_way_of_saving_gives_the_same_list(content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Núñez", "cp1252"),
        ("Zoë O’Brien", "cp1252"),
        ("José Núñez", "mac_roman"),
        ("Zoë Müller", "mac_roman"),
        ("José Müller", "cp850"),
        ("عائشہ خان", "cp1256"),
    ],
)
def test_excels_older_encodings(name, encoding):
    assert names(f"Name\n{name}\nBilal\n".encode(encoding)) == [name, "Bilal"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Asha\nBilal Ahmed\n\nChand", ["Asha", "Bilal Ahmed", "Chand"]),
        ("1. Asha\n2) Bilal\n", ["Asha", "Bilal"]),
        ("Name\nKhan, Ali\nBilal", ["Khan, Ali", "Bilal"]),
        ("Name,\nAsha,\nBilal,", ["Asha", "Bilal"]),
        ("First name;Surname;Phone\nAli;Khan;1\nAsha;;2", ["Ali Khan", "Asha"]),
        ("نام\nعلی\n", ["علی"]),
        ("name\n=1+1\nNA\n007", ["=1+1", "NA", "007"]),
    ],
)
def test_lists_as_people_type_them(content, expected):
    assert names(content) == expected


def test_two_people_with_one_name_are_both_kept_and_pointed_out():
    assert [(e.name, e.shares_name) for e in read("Ali Khan\nBilal\nALI  KHAN")] == [
        ("Ali Khan", True),
        ("Bilal", False),
        ("ALI KHAN", True),
    ]


def inflating_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 21_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "nobody on it"),
        ("name,email\n", "nobody on it"),
        ("Khan,Ali\nSingh,Harpreet", "not clear what column 2"),
        ("Name,Player\na,b", "“Name” and “Player” mean the same"),
        ("name,email\nAsha,a@example.org\nKhan, Ali,k@example.org", "Row 3 has more cells"),
        ("name,email\n,a@example.org", "Row 2 has no name"),
        ("name,email\nAsha,nowhere", "Row 2: “nowhere” is not an email"),
        ("name,seed\nAsha,1.5", "the seed “1.5” is not a whole number"),
        ('name\nAsha\n"Bilal\nChand\n', "Row 3 has a quotation mark"),
        ("name\n????? ???", "lost its letters"),
        ("name\n" + "x" * 61, "over 60 characters"),
        ("\n".join(f"Player {n}" for n in range(1001)), "1001 people, and the limit is 1000"),
        ("x" * 1_000_001, "over 1000 KB"),
        (b"\xd0\xcf\x11\xe0 an old xls", "Save it as xlsx or CSV"),
        (workbook(entries=ROWS)[:-40], "damaged"),
        (workbook(March=[["Name"], ["A"]], April=[["Name"], ["B"]]), "“March”, “April” could each"),
        (inflating_workbook(), "unpacks to over 20 MB"),
    ],
    ids=range(17),
)
def test_an_ambiguous_or_oversized_list_is_refused_with_the_cause(content, cause):
    with pytest.raises(RosterError, match=cause):
        read(content)


PIECES = [
    b"name",
    b"email",
    b"seed",
    b"Asha",
    b"a@b.org",
    b"1",
    b",",
    b";",
    b"\t",
    b"\n",
    b'"',
    b"\x00",
    b"\xe9",
    b"\xff\xfe",
    b"sep=",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join) | st.binary(max_size=60))
@settings(max_examples=500)
def test_any_bytes_give_named_entrants_or_a_refusal(content):
    try:
        entrants = read_roster(content)
    except RosterError:
        return
    assert entrants
    assert all(0 < len(entrant.name) <= 60 for entrant in entrants)


def test_the_command_prints_all_or_nothing(tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text(CLEAN, encoding="utf-8")
    call_command("roster", file)
    assert [entry["name"] for entry in json.loads(capsys.readouterr().out)] == names(CLEAN)
    file.write_text(CLEAN + "Dev,broken,\n", encoding="utf-8")
    with pytest.raises(CommandError, match="Row 5"):
        call_command("roster", file)
    assert capsys.readouterr().out == ""


def test_the_command_takes_an_encoding_and_says_what_it_left_out(tmp_path, capsys):
    file = tmp_path / "list.txt"
    file.write_bytes("Friday:\n1. José Núñez\n2. Bilal".encode("cp1252"))
    call_command("roster", file)
    printed = capsys.readouterr()
    assert json.loads(printed.out)[0] == {
        "name": "José Núñez",
        "email": "",
        "username": "",
        "seed": None,
        "shares_name": False,
    }
    assert "Read as cp1252" in printed.err
    assert "Row 1 is left out, “Friday:”" in printed.err
    call_command("roster", file, "--encoding", "mac_roman")
    assert json.loads(capsys.readouterr().out)[0]["name"] == "JosÈ N˙Òez"
    for encoding, cause in [
        ("klingon", "not a text encoding"),
        ("utf-8", "Row 2.*lost its letters"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("roster", file, "--encoding", encoding)
