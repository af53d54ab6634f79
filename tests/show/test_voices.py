"""Choosing a voice on a Mac and on Windows, and outliving one that fails."""

import json
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from facetop import speech
from facetop.checks.voice import check_voice
from facetop.errors import FacetopError
from facetop.speech import reader
from facetop.speech.reader import SystemVoice, ranked_voices
from facetop.ui.show.voice import Voice

MAC = [
    SystemVoice(f"com.apple.{name}", [code])
    for name, code in (
        ("speech.synthesis.voice.Bells", "en_US"),
        ("eloquence.en-US.Flo", "en_US"),
        ("eloquence.fr-FR.Flo", "fr_FR"),
        ("voice.compact.en-IN.Rishi", "en_IN"),
        ("voice.compact.en-US.Samantha", "en_US"),
        ("voice.compact.fr-CA.Amelie", "fr_CA"),
        ("voice.compact.fr-FR.Thomas", "fr_FR"),
    )
]


def names(voices, language):
    return [voice.rpartition(".")[2] for voice in ranked_voices(voices, language)]


def test_a_mac_speaks_with_its_best_voice():
    assert names(MAC, "en") == ["Samantha", "Rishi", "Flo", "Bells"]
    assert (names(MAC, "fr"), names(MAC, "de")) == (["Thomas", "Amelie", "Flo"], [])
    downloaded = [
        SystemVoice("com.apple.voice.enhanced.fr-FR.Marie", ["fr_FR"]),
        SystemVoice("com.apple.voice.premium.fr-FR.Audrey", ["fr_FR"]),
    ]
    assert names(MAC + downloaded, "fr")[:3] == ["Audrey", "Marie", "Thomas"]


def test_a_macs_sound_file_is_understood(tmp_path):
    soundfile.write(tmp_path / "line.wav", np.array([1, -2], np.int16), 22050, format="AIFF")
    assert reader.samples_of(tmp_path / "line.wav") == (22050, struct.pack("<2h", 1, -2))


@pytest.fixture
def windows(monkeypatch):
    """Installs pretend SAPI voices, each given as its language and its fault. The first speaks at level 1."""
    # On a busy machine, a voice that is only slow to start must not count as hung.
    monkeypatch.setattr(speech, "TIMEOUT_S", 120)

    def install(*voices):
        tokens = [
            {"Id": f"voice-{level}", "Language": language, "Level": level, "Fault": fault}
            for level, (language, fault) in enumerate(voices, 1)
        ]
        program = str(Path(__file__).with_name("pretend_sapi.py"))
        monkeypatch.setattr(
            speech,
            "reader_command",
            lambda scratch: [sys.executable, program, reader.__file__, scratch, json.dumps(tokens)],
        )

    return install


@pytest.fixture
def voice(qapp, windows):
    """A real `Voice`. Its `levels` tell which pretend voice said each line."""
    levels = []
    voice = Voice(lambda pcm, _: levels.append(pcm[0]), qapp)
    voice.levels = levels
    yield voice
    voice.close()


def test_a_windows_voice_with_two_languages_or_a_damaged_one_silences_nobody(windows, voice, qtbot):
    windows(("", None), ("409;9", None), ("40C", None))
    for count, language in enumerate(("en", "fr"), 1):
        voice.say("3", language)
        qtbot.waitUntil(lambda count=count: len(voice.levels) == count, timeout=30_000)
    assert voice.levels == [2, 3]


def test_a_voice_that_hangs_or_crashes_gives_way_to_the_next(windows, voice, qtbot):
    windows(("409", "hang"), ("409", "crash"), ("409", None))
    voice.say("3", "en")
    assert voice._timeout.isActive()
    voice._timeout.timeout.emit()
    qtbot.waitUntil(lambda: voice.levels == [3], timeout=30_000)
    voice.say("2", "en")
    qtbot.waitUntil(lambda: voice.levels == [3, 3], timeout=30_000)


def test_an_engine_whose_every_voice_fails_is_given_up(windows, voice, qtbot):
    windows(("409", "crash"))
    voice.say("3", "en")
    qtbot.waitUntil(lambda: voice.given_up, timeout=30_000)
    assert voice.levels == []


def test_the_doctor_tells_of_a_missing_a_broken_and_a_hung_voice(windows, monkeypatch):
    windows(("40C", None))
    assert "no voice for this language" in check_voice()
    windows(("409", "crash"), ("409", None))
    assert "another one speaks" in check_voice()
    windows(("409", "hang"))
    monkeypatch.setattr(speech, "TIMEOUT_S", 0.3)
    with pytest.raises(FacetopError, match="hangs or crashes"):
        check_voice()
