"""Adapting the judge to a person, and the checks of what may be learnt.

`lesson` learns from the warm-up, and `feedback` from wins and corrections in play. Both ask `label_check`
whether frames show their label, as `facetop train` does, and `model_check` whether the new model is no worse.
`card_check` keeps a face from losing the card that it wins, and `stored_check` checks what is stored already.
"""
