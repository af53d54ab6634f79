import pytest

from facetop.party import Party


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


@pytest.fixture(scope="session")
def picture(faces):
    """Draws real people side by side. Each is (number, "rest" or "smiling"), or None for an empty place."""
    import cv2
    import numpy as np

    folders = sorted(folder for folder in (faces / "london").iterdir() if folder.is_dir())

    def draw(*people):
        frame = np.full((320, 320 * len(people), 3), 200, np.uint8)
        for place, person in enumerate(people):
            if person:
                data = np.fromfile(folders[person[0]] / f"{person[1]}.jpg", np.uint8)
                frame[:, 320 * place : 320 * (place + 1)] = cv2.resize(
                    cv2.imdecode(data, cv2.IMREAD_COLOR), (320, 320)
                )
        return frame

    return draw
