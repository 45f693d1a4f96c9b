import math

import pytest
import torch
from helpers import shaken

from viconsformer.layers.constituent import ConstituentBlock, ConstituentModule
from viconsformer.layers.unpadding import Tokens

SIZE, HEADS = 8, 2


def block(attention=True, constituents=True):
    return shaken(ConstituentBlock(SIZE, HEADS, 16, 0.0, attention, constituents))


def random_tokens(length):
    return Tokens.of(torch.randn(1, length, SIZE), torch.ones(1, length))


def paper_links(f, w):
    """Equations 1 to 3, as a loop."""
    n = len(f)
    r = [math.exp(f[k] @ w @ f[k + 1]) for k in range(n - 1)]
    total = [(r[k - 1] if k else 0) + (r[k] if k < n - 1 else 0) for k in range(n)]
    return [math.sqrt(r[k] / total[k] * r[k] / total[k + 1]) for k in range(n - 1)]


@pytest.mark.parametrize("length", [1, 2, 3, 7])
@pytest.mark.parametrize(("use_a", "use_c"), [(True, True), (True, False), (False, True)])
@torch.no_grad()
def test_a_padded_block_computes_equations_1_to_7(length, use_a, use_c):
    torch.manual_seed(length)
    layer, states = block(use_a, use_c), torch.randn(1, 9, SIZE)
    output, (scores,) = ConstituentModule([layer], False)(Tokens.of(states, torch.arange(9)[None] < length))

    x = states[0, :length]
    f = layer.norm(x)
    c = torch.ones(length, length)
    if use_c:
        p = paper_links(f, layer.link.weight.T / math.sqrt(SIZE))
        c = torch.tensor([[float(math.prod(p[min(i, j) : max(i, j)])) for j in range(length)] for i in range(length)])
        torch.testing.assert_close(scores.constituents[0, :length, :length], c)
    heads = []
    for head in range(HEADS):
        part = slice(4 * head, 4 * head + 4)
        a = torch.ones(length, length)
        if use_a:
            a = (layer.scores.query(f)[:, part] @ layer.scores.key(f)[:, part].T / math.sqrt(SIZE)).softmax(dim=-1)
            torch.testing.assert_close(scores.attention[0, head, :length, :length], a)
        heads.append((a * c) @ layer.value(f)[:, part])
    x = x + torch.cat(heads, dim=-1)
    torch.testing.assert_close(output.padded()[0, :length], x + layer.feed_forward(layer.feed_forward_norm(x)))


@pytest.mark.parametrize("seed", range(10))
def test_c_is_symmetric_and_multiplies_along_spans_from_a_diagonal_of_one(seed):
    torch.manual_seed(seed)
    c = block()(random_tokens(9))[1].constituents[0]
    links = c.diagonal(1)
    assert torch.equal(c, c.T) and torch.equal(c.diagonal(), torch.ones(9))
    assert (c[0].diff() <= 0).all() and (links[:-1] ** 2 + links[1:] ** 2 <= 1 + 1e-5).all()
    torch.testing.assert_close(c[1, 7], c[1, 4] * c[4, 7])


@pytest.mark.parametrize("use_prior", [True, False])
def test_the_prior_raises_the_next_blocks_links(use_prior):
    torch.manual_seed(0)
    first, second, tokens = block(), block(), random_tokens(6)
    middle, below = first(tokens)
    own, prior = second(middle)[1].log_links.exp()[0], below.log_links.exp()[0]
    links = ConstituentModule([first, second], use_prior)(tokens)[1][1].constituents[0].diagonal(1)
    torch.testing.assert_close(links, prior + (1 - prior) * own if use_prior else own)


@pytest.mark.parametrize("length", [0, 1, 2, 200])
def test_gradients_stay_finite_with_saturated_links(length):
    torch.manual_seed(0)
    module = ConstituentModule([block(), block()], use_prior=True)
    for layer in module.blocks:
        layer.link.weight.data *= 1000
    module(Tokens.of(torch.randn(1, 200, SIZE), torch.arange(200)[None] < length))[0].states.sum().backward()
    assert all(parameter.grad.isfinite().all() for parameter in module.parameters())


def test_c_stays_in_float32_under_autocast():
    with torch.autocast("cpu", torch.bfloat16):
        assert block()(random_tokens(5))[1].constituents.dtype == torch.float32
