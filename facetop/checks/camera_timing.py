"""A camera's true frame rate, and its delay as told by the screen's light on the user's face."""

import numpy as np

from facetop.checks.doctor import Finding
from facetop.i18n import tr
from facetop.judge import Scene

# The screen is first bright for this long, while the frame rates are counted.
_COUNT_S = 3.0
# Then it changes this many times, far below the three flashes a second that can bring on a seizure.
_SWITCHES, _SWITCH_S = 8, 0.9
# A switch was seen if the face's brightness jumped by this many grey levels, and times its usual change.
_LEAST_JUMP, _TIMES_NOISE = 0.5, 4.0
# The delay is believed if this many switches give it, to within this much.
_AGREEING, _AGREEMENT_S = 6, 0.1
# Below these rates a quick grimace falls between frames. Above this delay the mirror feels late.
_LEAST_CAMERA_FPS, _LEAST_JUDGED_FPS, _MOST_DELAY_S = 12, 10, 0.35


class CameraTiming:
    """Times a camera while the screen goes dark and bright. Give it every scene, and show `bright`.

    Attributes:
        bright: Whether the screen must now be white, or else black.
        done: Whether the measurement is over.
    """

    def __init__(self) -> None:
        self.bright, self.done = True, False
        self._arrivals_s: list[float] = []
        self._brightness: list[float] = []
        self._camera_frames: list[int] = []
        self._judging_s: list[float] = []
        self._switches_s: list[float] = []
        self._box: tuple[slice, slice] | None = None

    def update(self, scene: Scene, now_s: float, camera_frames: int) -> None:
        """Take one scene.

        Args:
            scene: The judged frame.
            now_s: When it reached the window, on the clock of `scene.time_s`.
            camera_frames: How many different pictures the camera has given so far, judged or not.
        """
        # One box throughout: one that followed the face would add its own jitter to the brightness.
        self._box = self._box or _face_box(scene)
        self._arrivals_s.append(now_s)
        self._brightness.append(float(scene.frame_bgr[self._box].mean()))
        self._camera_frames.append(camera_frames)
        self._judging_s.append(now_s - scene.time_s)
        due_s = self._switches_s[-1] + _SWITCH_S if self._switches_s else self._arrivals_s[0] + _COUNT_S
        if now_s >= due_s:
            self.done = len(self._switches_s) == _SWITCHES
            if not self.done:
                self._switches_s.append(now_s)
                self.bright = not self.bright

    def frame_rates(self) -> tuple[float, float]:
        """The pictures a second that the camera gave, and that were judged, while the screen was bright."""
        last = self._arrivals_s.index(self._switches_s[0])
        span_s = self._arrivals_s[last] - self._arrivals_s[0]
        camera_fps = (self._camera_frames[last] - self._camera_frames[0]) / span_s
        return camera_fps, min(last / span_s, camera_fps)

    def delay_s(self) -> float | None:
        """From a change of the screen to the judged frame that shows it. None if the face did not show it."""
        times_s, changes = np.array(self._arrivals_s[1:]), np.diff(self._brightness)
        least_jump = max(_LEAST_JUMP, _TIMES_NOISE * float(np.median(abs(changes))))
        found_s = []
        for number, switch_s in enumerate(self._switches_s):
            after = (times_s > switch_s) & (times_s <= switch_s + _SWITCH_S)
            jumps = np.where(after, changes if number % 2 else -changes, 0)
            if jumps.max() >= least_jump:
                found_s.append(times_s[jumps.argmax()] - switch_s)
        agreeing = [one for one in found_s if abs(one - np.median(found_s)) <= _AGREEMENT_S]
        return float(np.median(agreeing)) if len(agreeing) >= _AGREEING else None

    def findings(self, is_camera: bool) -> list[Finding]:
        """The frame rate and the delay, with advice. A video or the demo has no delay to tell."""
        camera_fps, judged_fps = map(round, self.frame_rates())
        rate = tr(
            "{camera} pictures a second, of which {judged} are judged.",
            camera=camera_fps,
            judged=judged_fps,
        )
        if camera_fps < _LEAST_CAMERA_FPS:
            advice = tr("Turn on more light: cameras slow down in a dim room. Plug a USB camera in directly.")
        elif judged_fps < _LEAST_JUDGED_FPS:
            advice = tr("Close other programs, plug the laptop in, and turn off its battery saver.")
        else:
            advice = ""
        found = Finding(tr("Frame rate"), not advice, f"{rate} {advice}".strip())
        return [found, self._delay_finding()] if is_camera else [found]

    def _delay_finding(self) -> Finding:
        judging_s, delay_s = float(np.median(self._judging_s)), self.delay_s()
        if delay_s is None:
            text = tr(
                "Judging takes {judging} ms. To measure the camera's own delay too, "
                "dim the room, turn the screen's brightness up, and sit closer.",
                judging=round(1000 * judging_s),
            )
        else:
            text = tr(
                "{total} ms from the screen to the verdict, of which {judging} ms is judging.",
                total=round(100 * delay_s) * 10,
                judging=round(1000 * judging_s),
            )
        if (delay_s or judging_s) <= _MOST_DELAY_S:
            return Finding(tr("Delay"), None if delay_s is None else True, text)
        advice = tr("Close other programs, turn off the camera's effects, and prefer a camera with a wire.")
        return Finding(tr("Delay"), False, f"{text} {advice}")


def _face_box(scene: Scene) -> tuple[slice, slice]:
    """The rows and columns of the nearest face, or of the whole frame if there is none."""
    if scene.main is None:
        return slice(None), slice(None)
    x, y, width, height = scene.main.face.box_xywh
    return slice(max(y, 0), y + height), slice(max(x, 0), x + width)
