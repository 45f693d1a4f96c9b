"""Drafts for speculative decoding. Most answers are runs of the input, so the input says how they go on."""

from collections import defaultdict
from collections.abc import Sequence

_LONGEST_MATCH = 8
_MOST_CAUTION = 3


class Drafter:
    """Makes the drafts for one question.

    Args:
        source: the input's tokens, ending with the EOS token.
        chosen: the positions in it that a pointer expects in the answer, in order; the EOS token's too.
    """

    def __init__(self, source: list[int], chosen: Sequence[int] = ()) -> None:
        self.source, self.chosen = source, {at: rank for rank, at in enumerate(chosen)}
        self.expected = [source[at] for at in chosen]
        self.places = defaultdict(list)
        for at, token in enumerate(source):
            self.places[token].append(at)
        self.misses = self.guessed = self.accepted = 0

    def _match(self, generated: list[int], at: int) -> int:
        most = min(_LONGEST_MATCH, len(generated), at + 1)
        return next((size for size in range(most) if generated[-1 - size] != self.source[at - size]), most)

    def guess(self, generated: list[int]) -> list[int]:
        """Return what follows the place where the input is most like the end of `generated`."""
        if generated == self.expected[: len(generated)]:
            return self.expected[len(generated) :]
        matches = [(self._match(generated, at), at in self.chosen, -at) for at in self.places[generated[-1]]]
        size, is_chosen, back = max(matches, default=(0, False, 0))
        if size <= min(self.misses, _MOST_CAUTION):  # each wrong guess asks for a longer match
            return []
        return self.expected[self.chosen[-back] + 1 :] if is_chosen else self.source[1 - back :]

    def record(self, guessed: int, accepted: int) -> None:
        """Note that a draft had `guessed` tokens, of which the first `accepted` were right."""
        if guessed:
            self.misses = 0 if accepted else self.misses + 1
            self.guessed, self.accepted = self.guessed + guessed, self.accepted + accepted
