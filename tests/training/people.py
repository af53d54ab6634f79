"""Folders of the demo's rendered face, as several people."""

from PIL import ImageOps

from tests.kit import face, save

# New names for what the faces show.
GRIMACES = {"rest": "rest", "teeth": "grin", "hippo": "gape", "trumpet": "kiss", "snooze": "sleep"}


def shot(shown, number, person=0):
    """One of many differing pictures of a grimace. Every second person is the mirror image."""
    image = face(shown) if isinstance(shown, str) else shown
    image = image.rotate(number + person / 3 - 2, fillcolor="#e6d9ff").point(lambda level: level - 9 * person)
    return ImageOps.mirror(image) if person % 2 else image


def lay_out(folder, grimaces=GRIMACES, people=("Ana", "Bo", "Zoé"), copies=2, first=0):
    """Write folder/person/label/N.jpg, and return the folder."""
    for place, person in enumerate(people):
        for label, shown in grimaces.items():
            for number in range(first, first + copies):
                save(folder / person / label / f"{number}.jpg", shot(shown, number, place))
    return folder
