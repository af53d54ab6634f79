import pytest

from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.training.entry import Entry
from facetop.training.listing import entries

LIST = 'file,card,person,glasses\nété/a.jpg,rest,Zoé,yes\n"#1, b.jpg",kiss,Bo Li,\n'


@pytest.mark.parametrize(
    "data",
    [
        LIST.encode(),
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        LIST.replace("\n", "\r").encode("mac-roman"),
        LIST.replace(",", ";").replace("#1;", "#1,").encode("cp1252"),
        LIST.replace(",", "\t").replace("#1\t", "#1,").encode("utf-16"),
        LIST.replace("file,card,person", "Fichier, Carte ,NOM").replace("/", "\\").encode(),
        f"Our photos\n\n{LIST},,,\n# to do: Cy, Di\n".encode(),
        f"```csv\n{LIST}```\n".encode(),
    ],
    ids=["plain", "windows", "old mac", "french excel", "unicode text", "headings", "title", "pasted"],
)
def test_a_list_however_it_was_saved(tmp_path, data):
    (tmp_path / "#1, b.jpg").touch()
    (tmp_path / "list.csv").write_bytes(data)
    assert entries(tmp_path / "list.csv") == [
        Entry(tmp_path / "été/a.jpg", "rest", "Zoé", {"glasses": "yes"}),
        Entry(tmp_path / "#1, b.jpg", "kiss", "Bo Li"),
    ]


@pytest.mark.parametrize(
    ("person", "encoding"),
    [
        *(("Zoé", encoding) for encoding in ("cp1252", "mac-roman", "cp850")),
        *(("Аня", encoding) for encoding in ("cp1251", "cp866")),
    ],
)
def test_the_photos_names_tell_the_code_page(tmp_path, person, encoding):
    (tmp_path / f"{person}.jpg").touch()
    (tmp_path / "list.csv").write_text(f"file,card,person\n{person}.jpg,kiss,{person}\n", encoding=encoding)
    assert entries(tmp_path / "list.csv") == [Entry(tmp_path / f"{person}.jpg", "kiss", person)]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_a_name_whose_code_page_is_a_guess_is_shown(tmp_path, caplog, encoding):
    (tmp_path / "list.csv").write_text("file,card,person\n1.jpg,kiss,Zoé\n", encoding=encoding)
    (entry,) = entries(tmp_path / "list.csv")
    assert f"is not in UTF-8, and was read as: {entry.person}." in caplog.text


@pytest.mark.parametrize("count", [1, 6, 200])
@pytest.mark.parametrize("people", [["Аня", "Юля", "Пётр"], ["Зоя", "Иван"], ["Zoé", "Bo"], ["Bo"]])
def test_utf_8_is_never_taken_for_a_code_page(tmp_path, caplog, people, count):
    rows = [f"p/{number}.jpg,kiss,{person}" for number, person in enumerate(people * count)]
    (tmp_path / "list.csv").write_text("\n".join(["file,card,person", *rows]), encoding="utf-8")
    assert [entry.person for entry in entries(tmp_path / "list.csv")] == people * count
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,person\na.jpg,Bo\n", 'no "file" and "card" columns'),
        ("file,card\n", "lists no photos"),
        ("file,card,label\na.jpg,kiss,grin\n", 'two "card" columns'),
        ("file,card\na.jpg,kiss\n,grin\n", "line 3: no file"),
        ("file,card,person\na.jpg,kiss,Li, Bo\n", "line 2: there are more cells than headings"),
        ("PK\x03\x04", "not plain text"),
    ],
)
def test_a_bad_list_says_why(tmp_path, text, message):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(FacetopError, match=message):
        entries(tmp_path / "list.csv")


def test_both_layouts_of_folders(tmp_path):
    for name in ("Ana/kiss/1.jpg", "Ana/kiss/._1.jpg", "Ana/.DS_Store", "grin/2.JPG", "README.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert entries(tmp_path) == [
        Entry(tmp_path / "Ana/kiss/1.jpg", "kiss", "Ana"),
        Entry(tmp_path / "grin/2.JPG", "grin"),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_the_cards_names_tell_the_code_page(tmp_path, encoding):
    name = next(card.names["fr"] for card in standard_deck() if "é" in card.names["fr"][1:])
    (tmp_path / "list.csv").write_text(f"file,card\n1.jpg,{name}\n", encoding=encoding)
    assert [entry.label for entry in entries(tmp_path / "list.csv")] == [name]
