"""Greedy search with speculative decoding: each pass of the decoder checks a draft of several tokens."""

from statistics import median_low

import torch

from .drafting import Drafter
from .settings import Hypothesis, Search
from .t5_step import T5Step

_NOTHING = -2  # equals no token, and not the -1 of a position that has none
# The tokens of a pass times the model's width. The first guesses are a pointer's, and are mostly right. Later ones
# take only the room that is nearly free while the weights are read.
_FIRST_PASS, _LATER_PASS = 2**17, 2**14


def _guesses(drafters: list[Drafter], generated: list[list[int]], search: Search, width: int) -> list[list[int]]:
    room = (_LATER_PASS if generated[0] else _FIRST_PASS) // (width * len(generated)) - 1
    if room <= 0:
        return [[] for _ in generated]
    guesses = [
        [token for token in drafter.guess(tokens) if token != search.eos_token_id]
        for drafter, tokens in zip(drafters, generated, strict=True)
    ]
    room = min(room, median_low(map(len, guesses)))  # all rows pay for the longest
    return [
        guess[: min(room, search.max_new_tokens - len(tokens) - 1)]
        for guess, tokens in zip(guesses, generated, strict=True)
    ]


def greedy_search(step: T5Step, search: Search, drafters: list[Drafter] | None = None) -> list[Hypothesis]:
    """Take the likeliest token at each step. A pass keeps a draft up to its first wrong token, and corrects that one.

    Args:
        step: the decoder, over a batch of questions.
        search: the settings.
        drafters: one for each question. Without them, each pass adds one token.

    Returns:
        One hypothesis for each question. Drafts do not change it.
    """
    live = list(range(len(step.questions)))
    generated: list[list[int]] = [[] for _ in live]
    totals = [0.0 for _ in live]
    width = step.t5.config.d_model
    while True:
        so_far = [generated[question] for question in live]
        guesses = _guesses([drafters[at] for at in live], so_far, search, width) if drafters else [[] for _ in live]
        longest, new = max(map(len, so_far)), 1 + max(map(len, guesses))
        rows = [
            [_NOTHING] * (longest - len(tokens)) + [search.decoder_start_token_id, *tokens, *guess, *[0] * new]
            for tokens, guess in zip(so_far, guesses, strict=True)
        ]
        logits = step(torch.tensor([row[: longest + new] for row in rows], device=step.device), new)
        log_normalisers = logits.logsumexp(dim=-1)
        for row, tokens in enumerate(so_far):
            if len(tokens) < search.min_new_tokens:
                logits[row, : search.min_new_tokens - len(tokens), search.eos_token_id] = -torch.inf
        values, best = logits.max(dim=-1)

        going = []
        for row, (tokens, log_probs) in enumerate(zip(best.tolist(), (values - log_normalisers).tolist(), strict=True)):
            question, guess = live[row], guesses[row]
            right = next((at for at, token in enumerate(guess) if token != tokens[at]), len(guess))
            generated[question] += tokens[: right + 1]
            totals[question] += sum(log_probs[: right + 1])
            if drafters:
                drafters[question].record(len(guess), right)
            if tokens[right] != search.eos_token_id and len(generated[question]) < search.max_new_tokens:
                going.append(row)
        if not going:
            return list(map(Hypothesis, generated, totals))
        if len(going) < len(live):
            live = [live[row] for row in going]
            step.keep(going, going)
        if new > 1:
            step.forget_from([len(generated[question]) for question in live])
