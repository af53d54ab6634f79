"""Toutafé's letter cards (T1, TH4)."""

import unicodedata

# Forty of each, by the language's letter frequencies, less Q and X, which need a particular neighbour.
# Old saved games and programs that name only a language replay from these, so they never change.
# New games take their letters from party/languages.csv.
VOWELS = {
    "en": "A" * 9 + "E" * 11 + "I" * 7 + "O" * 8 + "U" * 4 + "Y",
    "fr": "A" * 9 + "E" * 12 + "I" * 7 + "O" * 6 + "U" * 5 + "Y",
}
CONSONANTS = {
    "en": "TTTTTNNNNSSSSRRRRLLLLDDDMMMCCPPBBGGFHKWV",
    "fr": "SSSSTTTTNNNNRRRRRLLLLMMMDDCCCPPPBBVFFGJZ",
}


def plain_letters(word: str) -> str:
    """A word in capitals, without accents or ligatures.

    >>> plain_letters(" Cœuré ")
    'COEURE'
    """
    split = unicodedata.normalize("NFKD", word.strip()).upper().replace("Œ", "OE").replace("Æ", "AE")
    return "".join(sign for sign in split if not unicodedata.combining(sign))
