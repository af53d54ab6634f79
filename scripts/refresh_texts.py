"""Refresh the gettext templates and catalogues: of the areas that are named, or of all."""

import sys

from facetop.lab.texts import AREAS, refresh

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(AREAS):
        sys.exit(f"No area is called {', '.join(unknown)}. The areas are {', '.join(AREAS)}.")
    for path, text in refresh(sys.argv[1:] or AREAS):
        print(f"{path.parent.name}/{path.name} wants: {text.text}")
