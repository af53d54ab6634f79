"""Runs the real reader and pyttsx3's real Windows driver over a pretend SAPI.

The arguments are the reader's path, its scratch folder, and the voices as JSON. Each voice has its registry
attributes, an "Id", a "Level" that fills its samples, and perhaps a "Fault": "hang" or "crash".
"""

import json
import os
import runpy
import sys
import threading
from types import ModuleType, SimpleNamespace

import numpy as np
import pyttsx3
import soundfile


class COMError(Exception):
    pass


class Token:
    def __init__(self, attributes):
        self.attributes, self.Id = attributes, attributes["Id"]

    def GetDescription(self):
        return self.Id

    def GetAttribute(self, name):
        if name not in self.attributes:
            raise COMError("SPERR_NOT_FOUND")
        return self.attributes[name]


class FileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        pass


class SpVoice:
    def __init__(self):
        self.Voice, self.AudioOutputStream = TOKENS[0], None

    def GetVoices(self):
        return TOKENS

    def Speak(self, text):
        if self.Voice.attributes.get("Fault") == "hang":
            threading.Event().wait()
        if self.Voice.attributes.get("Fault") == "crash":
            os._exit(5)
        soundfile.write(
            self.AudioOutputStream.path, np.full(9, self.Voice.attributes["Level"], np.int16), 22050
        )


def install(name, **members):
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)
    return module


if __name__ == "__main__":
    TOKENS = [Token(attributes) for attributes in json.loads(sys.argv.pop())]
    classes = {"SAPI.SPVoice": SpVoice, "SAPI.SPFileStream": FileStream}
    client = install("comtypes.client", CreateObject=lambda name: classes[name](), GetEvents=lambda *_: None)
    install("comtypes", client=client, COMError=COMError)
    install("comtypes.gen", SpeechLib=SimpleNamespace(SSFMCreateForWrite=3))
    install("pythoncom", PumpWaitingMessages=lambda: None)
    reader = runpy.run_path(sys.argv.pop(1))
    windows = SimpleNamespace(**{**vars(sys), "platform": "win32"})
    pyttsx3.engine.sys = reader["main"].__globals__["sys"] = windows
    reader["main"]()
