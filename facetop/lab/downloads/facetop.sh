#!/bin/sh
# Works from any folder, and through a link.
exec "$(dirname -- "$(readlink -f -- "$0")")/runtime/python" -m facetop "$@"
