"""Toutafé!, the co-operative word game. docs/contributing.md numbers the rules. Themes count from 1."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto
from typing import Any, ClassVar

from facetop.games.base import HOST, Game, HostVerb, Term, require, shuffled
from facetop.games.letters import CONSONANTS, VOWELS, plain_letters

FEWEST, MOST = 2, 6
THEMES_SHOWN = 6
LETTERS_OF_EACH_KIND = 4


class Phase(Term):
    """The phase of a round of the word game Toutafé, from building the words to the result."""

    BUILD = auto()
    CHOOSE = auto()
    TRUST = auto()
    BET = auto()
    PICK = auto()
    RESULT = auto()
    OVER = auto()


class Verb(Term):
    """The players' moves in Toutafé."""

    WORD = auto()
    CHOOSE = auto()
    TRUST = auto()
    BET = auto()
    RULE_OUT = auto()
    PICK = auto()
    NEXT = auto()


class Bet(Term):
    """The two ways to guess a word's theme in Toutafé: rule the others out one by one, or pick it at once."""

    STEP_BY_STEP = auto()
    ALL_IN = auto()


class Medal(Term):
    """The team's final grade in Toutafé, from the lowest."""

    BRONZE = auto()
    SILVER = auto()
    GOLD = auto()
    PERFECT = auto()


STEP_BY_STEP, ALL_IN = Bet.STEP_BY_STEP, Bet.ALL_IN


def words_each(players: int) -> int:
    """How many words each player makes up in a game with that many players."""
    return 2 if players <= 3 else 1


@dataclass(frozen=True)
class RoundResult:
    """The outcome of one round of Toutafé: the word, its theme, the bet, and the squares won."""

    master: int
    word: str
    theme: str
    bet: Bet
    # The last pick, and whether it was right.
    picked: str
    right: bool
    squares: int


@dataclass(frozen=True)
class ToutafeView:
    """A snapshot of a Toutafé game, as one player may see it. Themes count from 1, and seats from 0."""

    phase: Phase
    round: int
    rounds: int
    themes: tuple[str, ...]
    ruled_out: tuple[int, ...]
    built: tuple[bool, ...]
    master: int | None
    trusted: int | None
    bet: Bet | None
    word: str | None
    pawn: int
    # The squares where bronze, silver, gold and PERFECT start.
    medal_squares: tuple[int, ...]
    results: tuple[RoundResult, ...]
    medal: Medal | None
    # After a PERFECT, the number of themes of the game on offer (T18).
    offer: int | None
    # Which letters count as vowels in this game.
    vowels: str
    # The rest is for this seat alone.
    letters: str
    own_word: str | None
    secret: int | None


class Toutafe(Game[ToutafeView]):
    """The rules of Toutafé: each player makes up a word that should bring one theme to the team's mind.

    Args:
        players: From 2 to 6.
        themes: The whole stock.
        seed: Decides the shuffles.
        language: "en" or "fr", for the mix of letters. With `vowels` and `consonants`, any code.
        shown: How many themes lie on the table at a time.
        vowels: The vowel cards, one letter each, in place of the language's.
        consonants: The same for the consonants.

    Raises:
        IllegalMove: The arguments make no game.
    """

    phase: Phase
    PLAYER_MOVES: ClassVar = {
        Verb.WORD: (str, float),
        Verb.CHOOSE: (int,),
        Verb.TRUST: (int,),
        Verb.BET: (str,),
        Verb.RULE_OUT: (int,),
        Verb.PICK: (int,),
        Verb.NEXT: (),
    }
    HOST_MOVES: ClassVar = {HostVerb.FINISH: ()}

    def __init__(
        self,
        players: int,
        themes: Iterable[str],
        seed: int = 0,
        *,
        language: str = "en",
        shown: int = THEMES_SHOWN,
        vowels: str = "",
        consonants: str = "",
    ) -> None:
        super().__init__(players, FEWEST, MOST)
        require(isinstance(language, str) and type(shown) is int and shown >= THEMES_SHOWN, "bad_option")
        vowels, consonants = vowels or VOWELS.get(language, ""), consonants or CONSONANTS.get(language, "")
        dealt = LETTERS_OF_EACH_KIND * players * words_each(players)
        require(min(len(vowels), len(consonants)) >= dealt, "bad_option")
        self._vowel_letters = "".join(sorted(set(vowels)))
        source = random.Random(seed)
        self.vowels = shuffled(vowels, source)
        self.consonants = shuffled(consonants, source)
        self.stock = shuffled(dict.fromkeys(themes), source)
        needed = shown * words_each(players)
        require(len(self.stock) >= needed, "too_few_themes", needed=needed, found=len(self.stock))
        self.shown = shown
        self.rounds = players * words_each(players)
        self.pawn = 0
        self.results: list[RoundResult] = []
        self.hands = [""] * players
        self.spent_letters = ""
        self._deal()

    def view(self, seat: int | None = None) -> ToutafeView:
        """The game's state as the player `seat` may see it; None gives a spectator's view.

        A player's letters and chosen theme are secret.
        """
        squares = tuple((self.shown - below) * self.rounds for below in (3, 2, 1, 0))
        reached = [medal for medal, square in zip(Medal, squares, strict=True) if self.pawn >= square]
        medal = reached[-1] if reached and self.over else None
        ended = self.phase in (Phase.RESULT, Phase.OVER)
        seated = seat is not None and 0 <= seat < self.players
        return ToutafeView(
            phase=self.phase,
            round=max(1, len(self.results)) if ended else len(self.results) + 1,
            rounds=self.rounds,
            themes=self.themes,
            ruled_out=tuple(self._ruled_out),
            built=tuple(n in self._words for n in range(self.players)),
            master=self.master,
            trusted=self._trusted,
            bet=self._wager,
            word=self._words[self.master] if self._wager and self.master is not None else None,
            pawn=self.pawn,
            medal_squares=squares,
            results=tuple(self.results),
            medal=medal,
            offer=self.shown + 1 if medal == Medal.PERFECT else None,
            vowels=self._vowel_letters,
            letters=self.hands[seat] if seat is not None and seated else "",
            own_word=None if seat is None else self._words.get(seat),
            secret=self._secret if ended or (seated and seat == self.master) else None,
        )

    def _legal_moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        face_up = [theme for theme in range(1, self.shown + 1) if theme not in self._ruled_out]
        if seat == HOST:
            yield (HostVerb.FINISH,)
        elif self.phase == Phase.BUILD and seat not in self._words:
            yield Verb.WORD, self.hands[seat], 0
        elif self.phase == Phase.RESULT:
            yield (Verb.NEXT,)
        elif self.phase == Phase.PICK and seat == self._trusted:
            yield from ((Verb.PICK if self._wager == ALL_IN else Verb.RULE_OUT, theme) for theme in face_up)
        elif self.phase == Phase.CHOOSE and seat == self.master:
            yield from ((Verb.CHOOSE, theme) for theme in face_up)
        elif self.phase == Phase.TRUST and seat == self.master:
            yield from ((Verb.TRUST, other) for other in range(self.players) if other != seat)
        elif self.phase == Phase.BET and seat == self.master:
            yield from ((Verb.BET, bet) for bet in Bet)

    def _finish(self) -> None:
        """The track is cut to the rounds that were played, and a round under way does not count (TH7)."""
        if self.phase != Phase.RESULT:
            self.pawn -= len(self._ruled_out)
            self._begin_round(None)
        self.rounds, self.phase = max(1, len(self.results)), Phase.OVER

    def _deal(self) -> None:
        self.spent_letters += "".join(self.hands)
        self.hands = [
            "".join(self.vowels.pop() + self.consonants.pop() for _ in range(LETTERS_OF_EACH_KIND))
            for _ in range(self.players)
        ]
        self.themes = tuple(self.stock.pop() for _ in range(self.shown))
        self._words: dict[int, str] = {}
        self._took_ms: dict[int, float] = {}
        self._begin_round(None)

    def _begin_round(self, master: int | None) -> None:
        self.master = master
        self.phase = Phase.BUILD if master is None else Phase.CHOOSE
        self._secret: int | None = None
        self._trusted: int | None = None
        self._wager: Bet | None = None
        self._ruled_out: list[int] = []

    def _word(self, seat: int, text: str, took_ms: float) -> None:
        self._during(Phase.BUILD)
        require(seat not in self._words, "word_already_in")
        word = plain_letters(text)
        extra, missing = Counter(word) - Counter(self.hands[seat]), Counter(self.hands[seat]) - Counter(word)
        require(not extra, "wrong_letters", letters=" ".join(sign.strip() or "␣" for sign in extra))
        require(not missing, "unused_letters", letters=" ".join(missing.elements()))
        self._words[seat], self._took_ms[seat] = word, took_ms
        if len(self._words) == self.players:
            self._begin_round(min(self._took_ms, key=self._took_ms.__getitem__))

    def _as_master(self, seat: int, phase: Phase) -> None:
        self._during(phase)
        require(seat == self.master, "not_word_master")

    def _choose(self, seat: int, theme: int) -> None:
        self._as_master(seat, Phase.CHOOSE)
        require(1 <= theme <= self.shown, "no_such_theme")
        self._secret, self.phase = theme, Phase.TRUST

    def _trust(self, seat: int, trusted: int) -> None:
        self._as_master(seat, Phase.TRUST)
        require(0 <= trusted < self.players, "no_such_seat")
        require(trusted != seat, "trust_another")
        self._trusted, self.phase = trusted, Phase.BET

    def _bet(self, seat: int, bet: str) -> None:
        self._as_master(seat, Phase.BET)
        require(bet in (STEP_BY_STEP, ALL_IN), "malformed_move")
        self._wager, self.phase = Bet(bet), Phase.PICK

    def _as_trusted(self, seat: int, theme: int, bet: Bet) -> None:
        self._during(Phase.PICK)
        require(seat == self._trusted, "not_trusted")
        require(self._wager == bet, "other_bet")
        require(1 <= theme <= self.shown and theme not in self._ruled_out, "no_such_theme")

    def _rule_out(self, seat: int, theme: int) -> None:
        self._as_trusted(seat, theme, STEP_BY_STEP)
        right = theme != self._secret
        if right:
            self._ruled_out.append(theme)
            self.pawn += 1
        if not right or len(self._ruled_out) == self.shown - 1:
            self._end_round(theme, right, len(self._ruled_out))

    def _pick(self, seat: int, theme: int) -> None:
        self._as_trusted(seat, theme, ALL_IN)
        squares = self.shown if theme == self._secret else 0
        self.pawn += squares
        self._end_round(theme, theme == self._secret, squares)

    def _end_round(self, picked: int, right: bool, squares: int) -> None:
        assert self.master is not None and self._secret and self._wager
        theme, word = self.themes[self._secret - 1], self._words[self.master]
        self.results.append(
            RoundResult(self.master, word, theme, self._wager, self.themes[picked - 1], right, squares)
        )
        self.phase = Phase.OVER if len(self.results) == self.rounds else Phase.RESULT

    def _next(self, seat: int) -> None:
        self._during(Phase.RESULT)
        if len(self.results) == self.players:
            self._deal()
        else:
            self._begin_round(self.left_of(self.results[-1].master))
