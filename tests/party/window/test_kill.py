import json
import random
import subprocess
import sys
import time
from pathlib import Path


def test_killed_at_any_moment_the_app_resumes_with_no_accepted_move_lost():
    dice, accepted = random.Random(4), {}
    for life in range(5):
        command = [sys.executable, Path(__file__).with_name("player.py"), "again" if life else "first"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            try:
                lines = [app.stdout.readline() for _ in range(3)]
                time.sleep(dice.uniform(0, 0.2))
            finally:
                app.kill()
            lines += app.stdout.readlines()
        # The first line comes only once both games are back on screen, with nothing pressed.
        resumed = json.loads(lines[0])
        assert {slot: resumed[slot][: len(log)] for slot, log in accepted.items()} == accepted
        accepted = json.loads([line for line in lines if line.endswith("\n")][-1])
        assert len(accepted["faces"]) > len(resumed["faces"])
    assert accepted["words"]
