import pytest
import torch
from helpers import shaken

from viconsformer.layers.attention import AttentionBlock, ParallelAttention
from viconsformer.layers.pooling import AttentionPooling
from viconsformer.layers.question import NgramEncoder
from viconsformer.layers.unpadding import Tokens


def random_tokens(length):
    return Tokens.of(torch.randn(1, length, 8), torch.ones(1, length))


def test_the_block_equals_torchs_encoder_layer():
    torch.manual_seed(0)
    ours = shaken(AttentionBlock(8, 2, 16, 0.0))
    stock = torch.nn.TransformerEncoderLayer(8, 2, 16, 0.0, "gelu", batch_first=True)
    stock.self_attn.in_proj_weight.data = torch.cat(
        [ours.scores.query.weight, ours.scores.key.weight, ours.value.weight]
    )
    stock.self_attn.in_proj_bias.data = torch.cat([torch.zeros(16), ours.value.bias])
    stock.self_attn.out_proj, stock.linear1, stock.linear2 = ours.output, ours.feed_forward[0], ours.feed_forward[2]
    stock.norm1, stock.norm2 = ours.attention_norm, ours.feed_forward_norm
    states, mask = torch.randn(1, 5, 8), torch.arange(5)[None] < 3
    tokens = Tokens.of(states, mask)
    torch.testing.assert_close(ours(tokens, tokens).states, stock(states, src_key_padding_mask=~mask)[mask])


@pytest.mark.parametrize("parallel", [True, False])
def test_language_reads_the_updated_vision_only_if_sequential(parallel):
    torch.manual_seed(0)
    layer = ParallelAttention(8, 2, 16, 0.0, parallel)
    inputs = random_tokens(3), random_tokens(4)
    before = layer(*inputs)[1].states
    shaken(layer.vision_cross)
    assert torch.equal(layer(*inputs)[1].states, before) == parallel


@pytest.mark.parametrize("widths", [[1, 2, 3, 4], [2, 3, 4]])
@torch.no_grad()
def test_ngram_features_are_the_sum_of_each_window(widths):
    torch.manual_seed(0)
    encoder, words = NgramEncoder(3, 5, widths), torch.randn(6, 3)
    expected = torch.zeros(4, 5)
    for position in range(4):
        for width, convolution in zip(widths, encoder.convolutions, strict=True):
            expected[position] += convolution.bias
            for offset in range(width):
                if 0 <= (at := position + offset - (width - 1) // 2) < 4:
                    expected[position] += convolution.weight[:, :, offset] @ words[at]
    if 1 not in widths:
        expected[:, :3] += words[:4]
    torch.testing.assert_close(encoder(words[None], torch.arange(6)[None] < 4)[0, :4], expected)


def test_pooling_is_a_softmax_over_the_real_positions():
    torch.manual_seed(0)
    pooling, states = AttentionPooling(8), torch.randn(2, 5, 8)
    pooled, _ = pooling(Tokens.of(states, torch.arange(5) < torch.tensor([[3], [0]])))
    weights = pooling.score(pooling.hidden(states[0, :3]).relu()).softmax(dim=0)
    torch.testing.assert_close(pooled, torch.stack([(weights * states[0, :3]).sum(dim=0), torch.zeros(8)]))
