"""Building the downloads for Windows and Linux, and trying them. See docs/downloads.md."""
