import pytest
import torch
from helpers import shaken

from viconsformer.layers.pointer import Pointer

SIZE, VOCABULARY, START, END = 8, 20, 0, 1


def test_the_mixture_sums_to_one_and_gives_absent_tokens_only_their_share_of_the_vocabulary():
    torch.manual_seed(0)
    pointer, logits = shaken(Pointer(SIZE)), torch.randn(1, 3, VOCABULARY)
    source = pointer.prepare(torch.randn(1, 7, SIZE), torch.tensor([[-1, 5, 6, 5, 7, END, -1]]), END)
    mixed = pointer(logits, torch.randn(1, 3, SIZE), torch.tensor([[START, 5, 6]]), source).exp()
    torch.testing.assert_close(mixed.sum(dim=-1), torch.ones(1, 3))
    ratios = mixed / logits.softmax(dim=-1)
    absent = [token for token in range(VOCABULARY) if token not in (5, 6, 7, END)]
    torch.testing.assert_close(ratios[..., absent], ratios[..., :1].expand(-1, -1, len(absent)))
    assert (ratios[..., [5, 6, 7, END]] > ratios[..., :1]).all()


@pytest.mark.parametrize(
    ("ids", "selected"),
    [
        ([4, 5, 6, 7, 8, 9], [1, 2, 4]),  # it jumps a gap
        ([5, 9, 5, 6, 5, 7, 3], [2, 3, 4, 5]),  # the first token stands elsewhere too, and comes again
        ([2, 2, 2, 2, 2, 3], [0, 1, 2, 3, 4, 5]),  # a phone number's repeated digits
        ([4, 5], []),
    ],
)
def test_an_untrained_pointer_copies_the_selected_positions_in_order_and_stops(ids, selected):
    pointer = Pointer(SIZE)
    pointer.selector = torch.nn.Linear(SIZE, 1, bias=False)
    pointer.selector.weight.data.fill_(2)
    memory = -torch.ones(1, len(ids) + 1, SIZE)
    memory[0, selected] = 1
    source = pointer.prepare(memory, torch.tensor([[*ids, END]]), END)
    written = [START]
    while written[-1] != END and len(written) < 10:
        mixed = pointer(torch.zeros(1, 1, VOCABULARY), torch.zeros(1, 1, SIZE), torch.tensor([written]), source)
        written.append(int(mixed.argmax()))
    assert written[1:] == [*(ids[position] for position in selected), END]


def test_jumps_are_the_probability_of_being_the_next_selected_position():
    torch.manual_seed(0)
    source = shaken(Pointer(SIZE)).prepare(torch.randn(1, 5, SIZE), torch.tensor([[4, 5, 6, 7, END]]), END)
    chances = source.selection[0].sigmoid()
    expected = [[chances[to] * (1 - chances[start:to]).prod() * (to >= start) for to in range(5)] for start in range(6)]
    torch.testing.assert_close(source.jumps[0], torch.tensor([[value.item() for value in row] for row in expected]))
