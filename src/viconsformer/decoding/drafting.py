"""Greedy decoding that checks a whole guessed answer in one pass of the decoder."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..core.alignment import align

_ROUNDS = 4

Written = tuple[list[int], float]  # tokens, and the log of their probability


class Draft(NamedTuple):
    source: list[int]  # the input's tokens
    chosen: list[int]  # the positions in it that are probably the answer


def _continued(written: list[int], draft: Draft, end_id: int) -> list[int]:
    """Guess the rest: what is chosen after the place that the last token came from."""
    last = -1
    if written:
        chosen = set(draft.chosen)
        path = align(written, draft.source, [float(at not in chosen) for at in range(len(draft.source))])
        last = next((at for at in reversed(path) if at >= 0), -1)
    return [*written, *(draft.source[at] for at in draft.chosen if at > last), end_id]


def check_drafts(
    log_chances: Callable[[list[int], Tensor], Tensor], drafts: list[Draft], start_id: int, end_id: int, limit: int
) -> dict[int, Written]:
    """Return, for the rows that a few passes finish, greedy decoding's tokens and their total log-probability.

    `log_chances(rows, inputs)` runs the decoder on (rows, length) inputs. A pass keeps a guess up to its first
    wrong token, and the right token in that place.
    """
    written: dict[int, list[int]] = {row: [] for row in range(len(drafts))}
    finished = {}
    for _ in range(_ROUNDS):
        if not written:
            break
        guesses = {row: _continued(tokens, drafts[row], end_id)[:limit] for row, tokens in written.items()}
        inputs = pad_sequence([torch.tensor([start_id, *guess[:-1]]) for guess in guesses.values()], batch_first=True)
        values, best = (part.tolist() for part in log_chances(list(guesses), inputs).max(dim=-1))
        for (row, guess), tokens, chances in zip(guesses.items(), best, values, strict=True):
            length = 1 + next(
                (at for at, token in enumerate(guess) if token != tokens[at] or token == end_id), len(guess) - 1
            )
            written[row] = tokens[:length]
            if tokens[length - 1] == end_id or length == limit:
                finished[row] = written.pop(row), sum(chances[:length])
    return finished
