import pytest

from facetop.deck import standard_deck
from facetop.judge import Watcher
from facetop.lab.party import acting
from facetop.lab.party.troupe import Troupe
from facetop.party import Party
from facetop.party.camera import Lineup
from facetop.tracking import ROOM_FACES
from facetop.vision import Frame

FPS, FRAME_SIZE = 5, (720, 300)


class Clock:
    """Time that a test moves by hand, ticking the party as the window would."""

    def __init__(self):
        self.now_s = 100.0
        self.party = None

    def __call__(self):
        return self.now_s

    def wait(self, seconds):
        end_s = self.now_s + seconds
        while self.now_s < end_s:
            due_s = self.party.due_in_s()
            self.now_s = end_s if due_s is None else min(end_s, self.now_s + due_s + 1e-6)
            self.party.tick()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def party(clock):
    clock.party = Party(clock)
    yield clock.party
    clock.party.close()


class Room:
    """The troupe before the real judge, with no window."""

    def __init__(self, party, clock, watcher):
        self.party, self.clock, self.watcher = party, clock, watcher
        self.troupe, self.frames = Troupe(FRAME_SIZE, at_once=True), []

    def open(self, table, controller, **options):
        self.watcher.forget()
        self.watcher.finder.max_faces = ROOM_FACES
        self.table = table
        if self.party.evening.tracker:
            self.party.evening.tracker.camera_restarted()
        self.lineup = Lineup(table, self.watcher.players, self.party.evening, **options)
        self.controller = controller(table, standard_deck(), self.lineup, self.party.highlights)
        self.controller.follow_table()
        return self.controller

    def show(self, faces, seconds=1 / FPS):
        """`faces` is a frame, or a card or "rest" for each of the troupe who is in the picture."""
        for _ in range(round(seconds * FPS)):
            self.frames.append(self.troupe.frame(faces) if isinstance(faces, dict) else faces)
            self.clock.wait(1 / FPS)
            self.controller.watch(self.watcher.watch(Frame(self.frames[-1], self.clock())))

    def play(self, until, groups, plan=lambda seat, card: card):
        """The troupe does as it is told."""
        for _ in range(50 * FPS):
            if until():
                return
            self.show(acting.shown(self.controller, plan, groups))
        pytest.fail(f"stuck at {self.controller.cue}")


@pytest.fixture(scope="session")
def watcher():
    with Watcher() as watcher:
        yield watcher


@pytest.fixture
def room(party, clock, watcher):
    return Room(party, clock, watcher)
