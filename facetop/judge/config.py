"""The judge's thresholds. docs/accuracy.md tells what each rule is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class JudgeConfig:
    """Every threshold between the classifiers' probabilities and a card that is won.

    Attributes:
        darkest: The brightness of a face's lit side, of 255, under which it is not judged.
        smallest_px: The width under which a face is not judged.
        most_turned: The sines of the angles, aside and up or down, past which a face is not judged.
        most_bowed: The sine of the angle down past which the brows cannot be read: they only look lowered.
        outside: The share of a part's landmarks that must be out of the frame for it to be hidden.
        covered: The occlusion detector's probability from which a part is hidden.
        still_covered: The same for a part that was covered a frame ago, so that a cover does not flicker.
        rest_discount: What is taken off the log odds of resting brows, eyes and mouth before a part is read
            or passed, with a calibrated model. The rendered people of the fitting pull harder than real ones.
        made: The probability from which a part that a card asks for counts as made.
        named: The same for a card to be named as the one that a face shows, when none was asked for.
        made_beside_hidden: What replaces `made` while the eyes or the mouth are hidden, since that unsettles
            the landmarks.
        left_alone: The probability from which a part that a card leaves at rest counts as resting.
        in_doubt: The share of its likeness that is left to a card whose own parts are not made.
        score_power: A score is the likeness to this power, so that the meter moves well before a match.
        near_values: Whether a value that is near the one asked for passes: see `priors`.
        co_activations: Whether what people move unasked along with a grimace passes: see `priors`.
        smoothing_s: The time constant with which a video's probabilities are smoothed.
        slip_s: For how long a blink or a lost frame may pause a hold. A longer slip ends it.
        release_s: For how long the last grimace must be off before it can count again.
        blink_s: The same when the eyes are shut, since that may be a blink.
        head_stray: How far a held head may roll, turn and nod, in radians. Laughter stays within this.
        lips_stray: How far the gap and the width of held lips may change, in face widths. Talk does not.
        wide_gap_stray: The share of the gap by which they may change, if that is more.
        place_stray: How far a held face may move in the frame, in its own widths.
        part_change: How far a part's probabilities may be from any frame of the hold, summed. A part that
            takes another value outright makes 2.
        rocking_cost: The share of its score that a hold loses for each degree that the head rocks.
        most_rocking_cost: The most that it loses so.
    """

    darkest: float = 18
    smallest_px: int = 40
    most_turned: tuple[float, float] = (0.55, 0.7)
    most_bowed: float = 0.3
    outside: float = 0.3
    covered: float = 0.55
    still_covered: float = 0.3
    rest_discount: float = 1.3
    made: float = 0.6
    named: float = 0.87
    made_beside_hidden: float = 0.95
    left_alone: float = 0.1
    in_doubt: float = 0.3
    score_power: float = 0.3
    near_values: bool = True
    co_activations: bool = True
    smoothing_s: float = 0.08
    slip_s: float = 0.3
    release_s: float = 0.25
    blink_s: float = 0.5
    head_stray: tuple[float, float, float] = (0.24, 0.2, 0.2)
    lips_stray: tuple[float, float] = (0.025, 0.05)
    wide_gap_stray: float = 0.25
    place_stray: float = 0.3
    part_change: float = 1.5
    rocking_cost: float = 0.01
    most_rocking_cost: float = 0.06


DEFAULT_CONFIG = JudgeConfig()
