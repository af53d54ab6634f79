"""Sound and speech. The loudspeaker is a pretend one; the speech engine is the system's."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from facetop import i18n
from facetop.ui.context import AppContext
from facetop.ui.show import Captions, music, sounds, tunes
from facetop.ui.show.voice import Voice
from tests.kit import LONG_MS, need


class PortAudio:
    """Like the real one, it lists devices only as it starts."""

    class PortAudioError(Exception):
        pass

    def __init__(self):
        self.plugged, self.listed, self.refusals, self.written = False, False, 0, []

    def _terminate(self):
        self.listed = False

    def _initialize(self):
        self.listed = self.plugged

    def RawOutputStream(self, *_, latency="high", **__):
        self.latency_s = {"low": 0.09, "high": 0.18}[latency]  # the defaults of pa_win_wmme.c
        if not self.listed:
            self.refusals += 1
            raise self.PortAudioError
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def write(self, data):
        self.written.append(np.frombuffer(data, np.int16))
        time.sleep(0)

    def peak(self):
        return max((int(np.abs(block).max()) for block in list(self.written)), default=0)


@pytest.fixture
def context(qapp):
    context = AppContext()
    yield context
    context.close()


def pitch_hz(wave):
    return np.abs(np.fft.rfft(wave)).argmax() * tunes.RATE_HZ / len(wave)


@pytest.mark.parametrize("name", tunes.TUNES)
def test_sounds_are_short_audible_and_end_without_a_click(name):
    wave = tunes.samples(name)
    assert len(wave) < 1.6 * tunes.RATE_HZ and abs(wave[-1]) < 0.002
    assert np.abs(wave).max() == pytest.approx(tunes.PEAK)


def test_the_tone_follows_its_value_and_stops_when_nobody_steers_it():
    mixer = sounds.Mixer()
    for value, expected_hz in ((0, 220), (0.5, 440), (7, 880)):
        mixer.steer_tone(value)
        wave = np.concatenate([mixer.block() for _ in range(20)])
        assert pitch_hz(wave[-8192:]) == pytest.approx(expected_hz, abs=8)
        assert np.abs(np.diff(wave)).max() < 0.02
    for _ in range(12):
        mixer.block()
    assert not mixer.busy


def test_speech_cuts_speech_short_but_not_effects():
    mixer = sounds.Mixer()
    for level, speech in ((0.1, True), (0.2, False), (0.4, True)):
        mixer.add(lambda level=level: np.full(5000, level), speech)
    assert mixer.block()[0] == pytest.approx(0.6)


@pytest.mark.parametrize("name", music.LOOPS)
def test_music_loops_with_no_click_gives_way_to_speech_and_fades_out(name):
    wave = music.loop_samples(name)
    assert len(wave) > 10 * tunes.RATE_HZ and abs(wave[0] - wave[-1]) < 0.02

    def loudness(level, speech):
        mixer = sounds.Mixer()
        mixer.music, mixer.music_level = name, level
        if speech:
            mixer.add(lambda: np.zeros(200 * sounds.BLOCK), speech)
        heard = np.concatenate([mixer.block() for _ in range(150)][50:]).std()
        mixer.music = None
        for _ in range(60):
            mixer.block()
        assert not mixer.busy
        return heard

    assert loudness(1, True) < 0.5 * loudness(1, False) and loudness(0, False) == 0
    assert loudness(0.5, False) == pytest.approx(0.5 * loudness(1, False), rel=0.01)


def test_sound_follows_a_speaker_that_is_connected_later_and_obeys_the_volume(context, monkeypatch, qtbot):
    monkeypatch.setitem(sys.modules, "sounddevice", device := PortAudio())
    context.show.play("tick")
    qtbot.waitUntil(lambda: device.refusals == 1 and not context.sounds._mixer.busy, timeout=LONG_MS)
    device.plugged = True
    context.show.set_volume(50)
    context.show.play("tick")
    qtbot.waitUntil(lambda: len(device.written) > 10, timeout=LONG_MS)
    assert device.peak() == pytest.approx(32767 * tunes.PEAK / 4, rel=0.01)


def test_windows_is_asked_for_its_low_latency(context, monkeypatch, qtbot):
    monkeypatch.setitem(sys.modules, "sounddevice", device := PortAudio())
    monkeypatch.setattr(sounds, "sys", SimpleNamespace(platform="win32"))
    device.plugged = True
    context.show.play("tick")
    qtbot.waitUntil(lambda: bool(device.written), timeout=LONG_MS)
    assert device.latency_s < 0.1


def test_no_audio_library_means_silence(context, monkeypatch, qtbot):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    context.show.play("win")
    qtbot.waitUntil(lambda: not context.sounds.audible, timeout=LONG_MS)


def test_a_line_is_captioned_even_when_muted_until_it_has_been_read(context, qtbot):
    now_s = [0.0]
    context.show.clock, context.sounds.muted = lambda: now_s[0], True
    qtbot.addWidget(captions := Captions(context.show))
    context.show.say("<b>Ana</b>, your turn")
    assert captions.text() == "<b>Ana</b>, your turn"
    now_s[0] = 5
    qtbot.waitUntil(lambda: captions.text() == "", timeout=LONG_MS)


def test_the_choices_are_kept(context):
    context.show.set_volume(30)
    context.show.set_music_volume(0)
    context.show.set_voice(False)
    context.show.set_reduced_motion(True)
    again = AppContext()
    assert (again.sounds.volume, again.show.voice_on, again.show.reduced_motion) == (0.3, False, True)
    assert again.show.music_volume == 0
    again.close()


def test_the_system_speaks_every_language_and_keeps_silent_in_one_it_lacks(context, qtbot):
    need("espeak-ng")
    heard = []
    voice = Voice(lambda pcm, rate_hz: heard.append((pcm, rate_hz)), context)
    for count, language in enumerate((*i18n.LANGUAGES, "zz"), 1):
        voice.say("3, 2, 1, <speak>[[Zoé]]", language)
        qtbot.waitUntil(lambda count=count: len(heard) == count, timeout=30_000)
    voice.close()
    *spoken, (nothing, _) = heard
    assert nothing == b"" and len({pcm for pcm, _ in spoken}) == len(i18n.LANGUAGES)
    for pcm, rate_hz in spoken:
        assert 1 < len(pcm) / 2 / rate_hz < 6 and np.frombuffer(pcm, "<i2").max() > 5000
