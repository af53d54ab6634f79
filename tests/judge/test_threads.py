"""Finding faces on several threads."""

from tests.kit import python

# PySide6 hooks every import with code that reads files, and so lets another thread run. This hook sleeps.
_TWO_FIRST_PICTURES = """
import builtins, faulthandler, time
from concurrent.futures import ThreadPoolExecutor
from facetop.judge.demo import demo_picture
from facetop.vision import FaceFinder, read_photo

def slow_import(name, *rest, plain=builtins.__import__, **named):
    if name == "numpy.core.multiarray":
        time.sleep(0.5)
    return plain(name, *rest, **named)

picture, finders = read_photo(demo_picture("rest")), [FaceFinder(), FaceFinder()]
builtins.__import__ = slow_import
faulthandler.dump_traceback_later(30, exit=True)
with ThreadPoolExecutor(2) as pool:
    print(*pool.map(lambda finder: len(finder.find(picture)), finders))
"""


def test_two_threads_can_each_read_their_first_picture_at_once():
    assert python("-c", _TWO_FIRST_PICTURES).out == "1 1\n"
