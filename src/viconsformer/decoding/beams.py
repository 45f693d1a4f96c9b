"""Beam search by the rules of stock `generate`. A question leaves the batch as soon as it is settled."""

import torch

from .settings import Hypothesis, Search
from .t5_step import T5Step


def _score(hypothesis: Hypothesis, search: Search) -> float:
    return hypothesis.log_prob / len(hypothesis.tokens) ** search.length_penalty


def beam_search(step: T5Step, search: Search) -> list[list[Hypothesis]]:
    """Search with `search.num_beams` beams.

    Args:
        step: the decoder, over a batch of questions.
        search: the settings.

    Returns:
        For each question, its finished hypotheses from the best down.
    """
    width, live = search.num_beams, list(range(len(step.questions)))
    finished: list[list[Hypothesis]] = [[] for _ in live]
    running = [Hypothesis([], 0.0) for _ in live]  # the beams of a question are alike until the first token
    for length in range(1, search.max_new_tokens + 1):
        generated = torch.tensor(
            [[search.decoder_start_token_id, *beam.tokens] for beam in running], device=step.device
        )
        log_probs = step(generated, 1)[:, 0].log_softmax(dim=-1)
        if length <= search.min_new_tokens:
            log_probs[:, search.eos_token_id] = -torch.inf
        log_probs += log_probs.new_tensor([beam.log_prob for beam in running])[:, None]
        beams, vocabulary = len(running) // len(live), log_probs.shape[1]
        # At most `width` of these end the answer, which leaves enough to go on with.
        totals, choices = log_probs.view(len(live), -1).topk(2 * width)

        going, rows, extended = [], [], []
        for at, candidates in enumerate(map(zip, totals.tolist(), choices.tolist())):
            ended, onward = finished[live[at]], []
            for rank, (total, choice) in enumerate(candidates):
                row, token = at * beams + choice // vocabulary, choice % vocabulary
                beam = Hypothesis([*running[row].tokens, token], total)
                if token != search.eos_token_id and length < search.max_new_tokens:
                    onward.append((row, beam))
                elif rank < width:
                    ended.append(beam)
            ended[:] = sorted(ended, key=lambda beam: _score(beam, search), reverse=True)[:width]
            if onward and (
                len(ended) < width
                or (not search.early_stopping and _score(onward[0][1], search) > _score(ended[-1], search))
            ):
                going.append(at)
                rows += [row for row, _ in onward[:width]]
                extended += [beam for _, beam in onward[:width]]
        if not going:
            break
        live, running = [live[at] for at in going], extended
        step.keep(rows, going)
    return finished
