from random import Random

import pytest
import torch
from helpers import lines_scene, tiny_viconsformer

from viconsformer.layers.loops import penalize_loops

VOCABULARY = 4


def times_in(tokens, trigram):
    return sum(tokens[at : at + 3] == trigram for at in range(len(tokens)))


@pytest.mark.parametrize("seed", range(20))
def test_the_penalty_is_the_square_of_the_repeats_that_the_input_lacks(seed):
    rng = Random(seed)
    source = [rng.choice([-1, 0, 1, 1, 1, 2]) for _ in range(rng.randint(1, 20))]
    generated = [-2] * rng.randint(0, 2) + [rng.choice([0, 1, 1, 2]) for _ in range(rng.randint(1, 25))]
    steps = rng.randint(1, sum(token >= 0 for token in generated))
    expected = torch.zeros(steps, VOCABULARY)
    for step, end in enumerate(range(len(generated) - steps + 1, len(generated) + 1)):
        so_far = [token for token in generated[:end] if token >= 0]
        for token in range(VOCABULARY):
            trigram = [*so_far[-2:], token]
            if len(trigram) == 3:
                too_many = times_in([*so_far, token], trigram) - max(1, times_in(source, trigram))
                expected[step, token] = -0.5 * max(0, too_many) ** 2
    found = penalize_loops(torch.zeros(1, steps, VOCABULARY), torch.tensor([generated]), torch.tensor([source]), 0.5)
    torch.testing.assert_close(found[0], expected.log_softmax(dim=-1))


def test_a_repeat_that_the_picture_has_costs_nothing():
    phone = torch.tensor([[2, 1, 1, 1, 1, 1, 1, 3]])
    log_probs = torch.randn(1, 7, VOCABULARY).log_softmax(dim=-1)
    found = penalize_loops(log_probs, phone[:, :-1], phone, 3.0)
    assert (found - log_probs)[0, range(7), phone[0, 1:]].min() > -1e-5


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("num_beams", [1, 3])
def test_a_model_that_loops_is_stopped_in_every_search(fast, num_beams):
    def most_repeats(**fields):
        model, processor = tiny_viconsformer(use_pointer=True, **fields)
        inputs = processor("cửa hàng này tên gì", lines_scene("Hoa Mai"), return_tensors="pt")
        options = {"min_new_tokens": 40, "max_new_tokens": 40, "num_beams": num_beams}
        tokens = model.set_fast(fast).generate(**inputs, **options)[0].tolist()
        return max(times_in(tokens, tokens[at : at + 3]) for at in range(len(tokens) - 2))

    assert most_repeats() <= 2 < most_repeats(loop_penalty=0.0)
