import sys

# The downloads are built on Linux.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]
