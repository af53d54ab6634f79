import random
from contextlib import suppress

import pytest

from facetop.errors import FacetopError
from facetop.games.letters import CONSONANTS, VOWELS
from facetop.party import read_themes, standard_themes, theme_names, toutafe_setup
from facetop.party.languages import languages

THEMES = ["Un été", "Salt, pepper", "A <b>cat</b>", "French", "L’œuf", "1984"]
FRENCH = ["Un château", "La forêt", "Un été à la mer", "Le père Noël", "Un garçon", "Une île déserte"]
RUSSIAN = ["Замок", "Динозавр", "Зимний лес", "Старый пират", "День рождения", "Ёлка"]
QUOTED = [f'"{theme}"' for theme in THEMES]


def readings(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_themes(tmp_path / name, "en")


def read(tmp_path, name, content):
    return readings(tmp_path, name, content)[0]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_t1_th6_at_least_36_themes_in_each_language(language):
    assert len(set(standard_themes(language))) >= 36
    assert not set(standard_themes("en")) & set(standard_themes("fr"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(THEMES)),
        ("a.txt", "\r\n\r\n".join(THEMES).encode("utf-8-sig")),
        ("a.txt", "\r".join(THEMES).encode("mac-roman")),
        ("a.txt", "\r\n".join(THEMES).encode("cp1252")),
        ("a.txt", "\r\n".join(THEMES).encode("utf-16")),
        (
            "a.txt",
            "# ours\n" + "".join(f" {n}. {theme} \n" for n, theme in enumerate([*THEMES, "UN ÉTÉ"])),
        ),
        (
            "a.txt",
            "\x1b]0;title\x1b\\" + "".join(f"\x1b[1;32m{theme}\x1b(B\x1b[m\x1b[K\n" for theme in THEMES),
        ),
        ("a.CSV", "\n".join(THEMES)),
        ("a.csv", "\n".join(["```csv", *QUOTED, "```"])),
        ("a.csv", ",".join(QUOTED)),
        ("a.csv", "".join(f"{n},{theme}\n" for n, theme in enumerate(QUOTED))),
        ("a.csv", "sep=;\nOur list;\n;\nPar;Thème\n" + "".join(f"Léa;{theme}\n" for theme in THEMES)),
        ("a.tsv", "fr\ten\n" + "".join(f"non\t{theme}\n" for theme in THEMES)),
    ],
)
def test_lists_as_people_save_them(tmp_path, name, content):
    assert read(tmp_path, name, content) == THEMES


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    ("themes", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("cp1252", "mac-roman", "cp850", "cp437")),
        *((RUSSIAN, encoding) for encoding in ("cp1251", "cp866")),
    ],
)
def test_a_list_in_a_code_page_is_read_right(tmp_path, name, themes, encoding):
    assert read(tmp_path, name, "\r\n".join(themes).encode(encoding)) == themes


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("theme", ["Un château", "Noël", "Un café", "Où", "£5"])
def test_one_accent_leaves_doubt_and_the_right_reading_is_on_offer(tmp_path, theme, encoding):
    themes = [theme, "Un chat", "Un chien", "La mer", "Le vent", "Un roi"]
    offered = readings(tmp_path, "a.txt", "\n".join(themes).encode(encoding))
    assert themes in offered and len(offered) > 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "themes", [FRENCH, RUSSIAN, list("abcdef"), ["परिवार", "👩‍🚀", "猫", "R2Д2", "½", "é"]]
)
def test_a_list_in_unicode_has_one_reading(tmp_path, themes, encoding):
    assert readings(tmp_path, "a.txt", "\n".join(themes).encode(encoding)) == [themes]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_an_accented_heading_is_found_in_any_code_page(tmp_path, encoding):
    table = "Par;Thème\n" + "".join(f"Bo;{theme}\n" for theme in FRENCH)
    assert read(tmp_path, "a.csv", table.encode(encoding)) == FRENCH


@pytest.mark.parametrize("first", ["Anglais", "English", "Français", "En", "Thème", "Themes:", "Somme"])
def test_a_plain_list_has_no_heading(tmp_path, first):
    assert read(tmp_path, "a.txt", "\n".join([first, *FRENCH])) == [first, *FRENCH]


@pytest.mark.parametrize("row", ["{theme}", "{number};{theme}", "{theme}\t{number}"])
def test_a_language_is_a_heading_only_beside_other_headings(tmp_path, row):
    themes = ["Anglais", *FRENCH]
    table = "\n".join(row.format(number=number, theme=theme) for number, theme in enumerate(themes))
    assert read(tmp_path, "a.csv", table) == themes


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "is empty"),
        ("a.txt", "\n", "has 0"),
        ("a.txt", "a\nb\nA", "has 2"),
        ("a.txt", "a\n\n" + "x" * 49, "line 3"),
        ("a.txt", "a\n" * 200_000, "larger than 256 kB"),
        ("a.xlsx", b"PK\x03\x04\x00", "not plain text"),
        ("a.csv", "cat,dog\n" * 9, "several columns"),
        (
            "a.csv",
            "id,author\n" + "".join(f"{n},{name}\n" for n, name in enumerate("ABCDEFG")),
            "several columns",
        ),
        ("a.csv", 'a\n"b\nc\nd\ne\nf\ng\nh', "quotation marks"),
    ],
    ids=range(9),
)
def test_a_bad_list_is_explained(tmp_path, name, content, message):
    with pytest.raises(FacetopError, match=message):
        read(tmp_path, name, content)


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(FacetopError, match=r"gone\.txt does not exist"):
        read_themes(tmp_path / "gone.txt", "en")


def test_a_fuzzed_list_gives_themes_or_a_message(tmp_path):
    dice, good = random.Random(2), 0
    for _ in range(400):
        data = bytearray(
            ("sep=,\nid,theme\n" + "".join(f"1,{theme}\n" for theme in QUOTED + list("abc"))).encode()
        )
        for _ in range(dice.randint(1, 4)):
            data[dice.choice([4, dice.randrange(len(data))])] = dice.choice(b'",;\t\r\n\x00\xff #a')
        with suppress(FacetopError):
            themes = read(tmp_path, dice.choice(["a.csv", "a.txt"]), bytes(data))
            assert len(themes) >= 6 and all(0 < len(theme) <= 48 and theme.isprintable() for theme in themes)
            good += 1
    assert good


@pytest.mark.parametrize(
    "total", ["Total", "TOTAL:,6", "Totaux", "Grand total,6", "Sum 6", "Sous-total", "Total général"]
)
def test_a_spreadsheets_total_is_no_theme(tmp_path, total):
    themes = ["Total eclipse", "A sum", "Grand piano", "A cat", "A dog", "A hat"]
    file = tmp_path / "themes.csv"
    file.write_text("\n".join(["theme,count", *(f"{theme},1" for theme in themes), total]), encoding="utf-8")
    assert read_themes(file, "en") == [themes]


def test_a_language_is_data_and_one_without_any_plays_with_englishs():
    for code, data in languages().items():
        assert (len(data.vowels), len(data.consonants)) == (40, 40) and not set(data.vowels) & set(
            data.consonants
        )
        assert [letter in data.vowels for letter in data.example].count(True) == 4
        assert set(data.example) <= set(data.vowels + data.consonants) and len(data.example) == 8
        assert (data.vowels, data.consonants) == (
            VOWELS.get(code, data.vowels),
            CONSONANTS.get(code, data.consonants),
        )
    game = toutafe_setup(["Ana", "Bo"], standard_themes("nl"), "nl").new_game()
    assert set(game.view().themes) < set(standard_themes("en"))
    assert theme_names("nl")["Un dinosaure"] == "A dinosaur"
