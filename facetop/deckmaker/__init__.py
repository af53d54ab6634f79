"""Making own decks: from photos, from the webcam, or from a photo of cards on a table."""
