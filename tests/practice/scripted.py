"""A scripted face: the real matching, hold and tracker, with no camera and no model."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from facetop.deck import PARTS, REST, Recipe, standard_deck
from facetop.judge import Judge, Players, Scene, Seen
from facetop.judge.visibility import CLEAR, Visibility
from facetop.practice.coaching import SpeechScheduler
from facetop.practice.modes import PRACTICE
from facetop.practice.phases import Phase
from facetop.practice.player_session import PlayerSession, Services
from facetop.practice.session import Session
from facetop.profiles import Household
from tests.practice.demo_face import judged

DECK = standard_deck()
POSE = ("roll_rad", "yaw", "pitch", "lip_gap", "mouth_width")
NOBODY = "nobody"
FRINGE = Visibility(hidden={"brows": "covered_brows"})


def part_probs(recipe, effort):
    """Part probabilities that give `effort` to each of a recipe's values, and the remainder to rest."""
    blocks = []
    for values, value in zip(PARTS.values(), recipe, strict=True):
        block = np.zeros(len(values), np.float32)
        block[0] = 1 - effort
        block[values.index(value)] += effort
        blocks.append(block)
    return np.concatenate(blocks)


class Player:
    """A scripted player of a Session of `mode`; with None, of whatever activity is put in `game`."""

    def __init__(self, mode=PRACTICE, cards=("kiss", "grin"), fps=20, house=None):
        self.house = house or Household()
        self.warnings, self.players, self.judge = [], Players(), Judge(DECK)
        # Work that is waiting to be done away from the frames, and all that the coach has said.
        self.work, self.heard, self._speaker = [], [], SpeechScheduler()
        services = Services(
            self.players, self.warnings.append, lambda: self.judge.model, lambda *work: self.work.append(work)
        )
        self.player_session = PlayerSession(self.house.current, services)
        self.player_session.sit()
        self.fps, self.time_s = fps, 0.0
        if mode:
            self.game = Session(
                mode, DECK, self.player_session, self.house, cards and [DECK[card] for card in cards]
            )
            self.show(None, 2.6 + mode.countdown_s)

    def seen(self, card, effort=1.0, face_id=0, points=None, visibility=CLEAR, **pose):
        """A judged face that shows a card's id, a recipe, or otherwise rest."""
        rest = judged("rest").main
        points = rest.geometry.points if points is None else points
        geometry = SimpleNamespace(
            **dict.fromkeys(POSE, 0.0) | pose, points=points, width_px=rest.geometry.width_px
        )
        recipe = card if isinstance(card, Recipe) else DECK[card].recipe if card in DECK else REST
        # Under another id, it is somebody who looks quite different.
        features = rest.features[::-1] if face_id else rest.features
        verdict = self.judge.verdict(part_probs(recipe, effort), visibility)
        return Seen(replace(rest.face, id=face_id), features, verdict, geometry)

    def frame(self, card, effort=1.0, **details):
        """Give the game one frame, and record what the coach says. NOBODY shows no face."""
        self.time_s += 1 / self.fps
        faces = [] if card == NOBODY else [self.seen(card, effort, **details)]
        self.game.see(Scene(judged("rest").frame_bgr, self.time_s, faces))
        if words := self._speaker.update(self.game.line, self.time_s):
            self.heard.append(words)

    def show(self, card, seconds, effort=1.0, **details):
        """Give the game the same face for that many seconds."""
        for _ in range(round(seconds * self.fps)):
            self.frame(card, effort, **details)

    def play_well(self):
        """Make every card that is asked for, until the game is over."""
        while self.game.phase is not Phase.OVER:
            ready = self.game.phase is Phase.PLAY and self.game.attempt.elapsed_s > 0.5
            self.frame(self.game.attempt.card.id if ready else None)
            assert self.time_s < 400
