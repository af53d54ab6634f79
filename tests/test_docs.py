"""docs/api.md is a promise: its examples run, and the code has every name that it lists."""

import doctest
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from facetop import games
from facetop.deck import standard_deck
from facetop.judge import Hold, RestingFace, Watcher
from facetop.training import GrimaceClassifier
from facetop.vision import Frame
from tests.kit import bgr, face, film, photos
from tests.training.people import lay_out

ROOT = Path(__file__).parents[1]
# Today's page, and the page as each release had it: a name stays promised even if both code and page drop it.
PAGES = [ROOT / "docs" / "api.md", *sorted(ROOT.glob("tests/samples/api-*.md"))]
API = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def names_on(text):
    """Each name, its arguments if any, and its indented members."""
    lists = "".join(re.findall(r"```text\n(.*?)```", text, re.DOTALL))
    names = re.findall(r"^(facetop[\w.]+)(\(.*\))?\n((?: .*\n)*)", lists, re.MULTILINE)
    assert len(names) == lists.count("facetop.")
    return names


NAMES = list(dict.fromkeys(names_on(API)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(tmp_path, monkeypatch, page):
    monkeypatch.chdir(photos(tmp_path, ["rest", "grin"]))
    film(tmp_path / "grin.avi", ("grin", 2))
    lay_out(tmp_path / "photos", copies=1)
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, page.read_text(encoding="utf-8").count(">>> "))


def accepts(function, promised):
    """Whether every call that fits the promised arguments means the same to `function`."""
    old = inspect.signature(eval(f"lambda {promised[1:-1]}: None")).parameters.values()
    new = [one.replace(annotation=one.empty) for one in inspect.signature(function).parameters.values()]
    positional = [one for one in old if one.kind != one.KEYWORD_ONLY]
    return (
        new[: len(positional)] == positional
        and all(one in new for one in old)
        and all(one.default is not one.empty for one in new if one not in old)
    )


@pytest.mark.parametrize(
    ("function", "kept"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda a, b=2: None, False),
        (lambda a, c=2, b=1: None, False),
        (lambda a, b=1, *, c: None, False),
        (lambda a: None, False),
    ],
)
def test_only_optional_arguments_may_be_added(function, kept):
    assert accepts(function, "(a, b=1)") is kept


@pytest.fixture(scope="module")
def samples():
    with Watcher() as watcher:
        frame = Frame(bgr(face("grin")))
        scene = watcher.watch(frame)
    deck, seen = standard_deck(), scene.main
    engines = [games.TopFace(3, {"a": "red"}), games.Showdown(2, "a"), games.Toutafe(4, "abcdef")]
    return [
        *(deck, deck["grin"], deck["grin"].recipe, frame, scene, seen, seen.face, seen.verdict, Hold()),
        *(seen.verdict.target("grin"), RestingFace.of(seen.face), watcher, watcher.finder, watcher.players),
        *(watcher.judge, watcher.judge.model, games.Move(0, "draw"), games.IllegalMove("game_over")),
        GrimaceClassifier().fit([[0], [1]], [0, 1]),
        *engines,
        *(engine.view() for engine in engines),
    ]


@pytest.mark.parametrize(("name", "arguments", "members"), NAMES, ids=[name for name, _, _ in NAMES])
def test_a_listed_name_keeps_its_arguments_and_members(samples, name, arguments, members):
    thing = resolve_name(name)
    assert not arguments or accepts(thing, arguments)
    for member, promised in re.findall(r"(\w+)(\(.*\))?", members):
        instances = [sample for sample in samples if isinstance(sample, thing)]
        assert instances
        for instance in instances:
            value = getattr(instance, member)
            assert accepts(value, promised) if promised else not callable(value), member


def test_no_released_name_has_left_the_page():
    today, *released = ({name for name, _, _ in names_on(page.read_text(encoding="utf-8"))} for page in PAGES)
    assert released and all(len(names) >= 32 and names <= today for names in released)


@pytest.mark.parametrize("name", sorted({name for name, _, _ in NAMES}))
def test_a_public_function_or_class_explains_itself(name):
    thing = resolve_name(name)
    assert not callable(thing) or (thing.__doc__ and not thing.__doc__.startswith(f"{thing.__name__}("))


def test_the_listed_moves_exist():
    rows = re.findall(r"^\| `(\w+)` \| (player|`HOST`) \| (.*) \|$", API, re.MULTILINE)
    assert len(rows) >= 4 * len(PAGES)
    for game, seat, moves in rows:
        known = getattr(getattr(games, game), "PLAYER_MOVES" if seat == "player" else "HOST_MOVES")
        for verb, arguments in re.findall(r"`(\w+)\((.*?)\)`", moves):
            assert len(known[verb]) == len(arguments.split())


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], name
