"""Each paper as plain loops over one example. They take the weights from the model, and none of its code."""

import math

import pytest
import torch
from helpers import batch, tiny_pat, tiny_viconsformer


def dot(a, b):
    return sum(x * y for x, y in zip(a.tolist(), b.tolist(), strict=True))


def softmax(scores):
    exponentials = [math.exp(score - max(scores)) for score in scores]
    return [each / sum(exponentials) for each in exponentials]


def gelu(x):
    return x * (1 + torch.erf(x / math.sqrt(2))) / 2


class Weights:
    def __init__(self, model, prefix=""):
        self.model, self.prefix, self.all = model, prefix, model.state_dict()

    def __getitem__(self, name):
        return self.all[self.prefix + name]

    def of(self, name):
        return Weights(self.model, f"{self.prefix}{name}.")

    def linear(self, name, x):
        return self[f"{name}.weight"] @ x + self.all.get(f"{self.prefix}{name}.bias", 0)

    def t5_norm(self, name, x):
        return x / math.sqrt(dot(x, x) / len(x) + 1e-6) * self[f"{name}.weight"]

    def layer_norm(self, name, x):
        x = x - x.mean()
        return x / math.sqrt(dot(x, x) / len(x) + 1e-5) * self[f"{name}.weight"] + self[f"{name}.bias"]

    def feed_forward(self, x):
        return self.linear("feed_forward.2", gelu(self.linear("feed_forward.0", x)))

    def normed_projection(self, name, x):
        return self.t5_norm(f"{name}.norm", self.linear(f"{name}.projection", x))


def head_slices(size, heads):
    return [slice(head * size // heads, (head + 1) * size // heads) for head in range(heads)]


def example(inputs, row):
    """One row of a batch as lists, without its padding."""
    lengths = {"region": int(inputs["region_mask"][row].sum())}
    if "scene_word_ids" in inputs:
        lengths["scene"] = int((inputs["scene_word_ids"][row] >= 0).sum())
    tokens = int(inputs["attention_mask"][row].sum())
    return {
        name: list(values[row][: lengths.get(name.split("_")[0], tokens)])
        for name, values in inputs.items()
        if name.startswith(("region_", "scene_", "input_ids"))
    }


# ViConsFormer


def constituent_block(w, x, heads):
    """Equations 1 to 7. Returns the new vectors, and A, C and S."""
    n, d = len(x), len(x[0])
    f = [w.t5_norm("norm", each) for each in x]
    big_w = w["link.weight"].T / math.sqrt(d)
    r = [dot(f[k] @ big_w, f[k + 1]) for k in range(n - 1)]  # 1

    def pr(i, j):  # 2
        neighbours = [other for other in (i - 1, i + 1) if 0 <= other < n]
        return softmax([r[min(i, other)] for other in neighbours])[neighbours.index(j)]

    p = [math.sqrt(pr(k, k + 1) * pr(k + 1, k)) for k in range(n - 1)]  # 3
    c = [[math.prod(p[min(i, j) : max(i, j)]) for j in range(n)] for i in range(n)]  # 4 and 5
    q, k, v = ([w.linear(name, each) for each in f] for name in ("scores.query", "scores.key", "value"))
    a, s, output = [], [], [torch.zeros(d) for _ in x]
    for part in head_slices(d, heads):
        a.append([softmax([dot(q[i][part], k[j][part]) / math.sqrt(d) for j in range(n)]) for i in range(n)])
        s.append([[a[-1][i][j] * c[i][j] for j in range(n)] for i in range(n)])  # 6
        for i in range(n):
            output[i][part] = sum(s[-1][i][j] * v[j][part] for j in range(n))  # 7
    x = [before + update for before, update in zip(x, output, strict=True)]
    return [each + w.feed_forward(w.t5_norm("feed_forward_norm", each)) for each in x], (a, c, s)


def fused_sequence(w, one, use_labels):
    table = w["backbone.shared.weight"]
    f_obj = []
    for index, box in enumerate(one["region_boxes"]):
        appearance = w.normed_projection("region_terms.region_features", one["region_features"][index])
        f_obj.append(appearance + w.normed_projection("region_terms.region_boxes", box))  # 8
        if use_labels:
            subwords = [table[token] for token in one["region_name_ids"][index] if token >= 0]
            f_obj[-1] += sum(subwords) / len(subwords)
    f_ocr = [
        w.normed_projection("scene_terms.scene_features", one["scene_features"][index])
        + w.normed_projection("scene_terms.scene_boxes", box)
        + w.linear("scene_tokens", table[one["input_ids"][index]])  # 9
        for index, box in enumerate(one["scene_boxes"])
    ]
    f_q = [table[token] for token in one["input_ids"][len(f_ocr) :]]
    f_out, matrices = constituent_block(w.of("constituent.blocks.0"), f_ocr, heads=2) if f_ocr else ([], None)
    return torch.stack([*f_obj, *f_out, *f_q]), matrices


@pytest.mark.parametrize("use_labels", [False, True])
@pytest.mark.parametrize("row", range(4))
@torch.no_grad()
def test_viconsformer_is_stock_t5_on_equations_1_to_9(row, use_labels):
    model, processor = tiny_viconsformer(scene_feature_size=5, region_feature_size=6, use_region_labels=use_labels)
    inputs = batch(processor)
    fused, matrices = fused_sequence(Weights(model), example(inputs, row), use_labels)
    labels = batch(processor, [row])["labels"]
    stock = model.backbone(inputs_embeds=fused[None], labels=labels)

    ours = model(**inputs, output_constituents=True)
    torch.testing.assert_close(ours.logits[row, : labels.shape[1]], stock.logits[0], atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(model(**batch(processor, [row])).loss, stock.loss)
    found = ours.attention_scores, ours.constituent_scores, ours.combined_scores
    for expected, (matrix,) in zip(matrices or (), found, strict=False):
        n = len(matrices[1])
        torch.testing.assert_close(matrix[row, ..., :n, :n], torch.tensor(expected).float(), atol=1e-5, rtol=1e-4)
    for options in ({}, {"num_beams": 3}):
        expected = model.backbone.generate(inputs_embeds=fused[None], max_new_tokens=8, **options)
        assert model.generate(**batch(processor, [row]), **options).tolist() == expected.tolist()


def test_the_label_test_has_a_label_of_several_subwords():
    name_ids = batch(tiny_viconsformer(use_region_labels=True)[1], [0])["region_name_ids"]
    assert len(set((name_ids[0] >= 0).sum(dim=1).tolist())) > 1


# PAT


def ngram_features(w, words):
    features = []
    for position in range(len(words)):
        total = 0
        for index, width in enumerate((1, 2, 3, 4)):
            total = total + w[f"convolutions.{index}.bias"]
            for offset in range(width):
                if 0 <= (at := position + offset - (width - 1) // 2) < len(words):
                    total = total + w[f"convolutions.{index}.weight"][:, :, offset] @ words[at]
        features.append(total)
    return features


def attention_block(w, xs, context, heads=2):
    keys, values = ([w.linear(name, each) for each in context] for name in ("scores.key", "value"))
    outputs = []
    for x in xs:
        query, y = w.linear("scores.query", x), torch.zeros(len(x))
        for part in head_slices(len(x), heads) if context else ():
            a = softmax([dot(query[part], key[part]) / math.sqrt(len(x) / heads) for key in keys])  # 1
            y[part] = sum(weight * value[part] for weight, value in zip(a, values, strict=True))  # 2
        x = w.layer_norm("attention_norm", x + w.linear("output", y))
        outputs.append(w.layer_norm("feed_forward_norm", x + w.feed_forward(x)))
    return outputs


def reduced(w, xs):
    if not xs:
        return torch.zeros(16), []
    attr = softmax([float(w.linear("score", w.linear("hidden", x).clamp(min=0))) for x in xs])  # 3 and 4
    return sum(x * weight for x, weight in zip(xs, attr, strict=True)), attr  # 5 and 6


@pytest.mark.parametrize("row", range(4))
@torch.no_grad()
def test_pat_is_equations_1_to_8(row):
    model, processor = tiny_pat()
    w, inputs = Weights(model), batch(processor)
    one = example(inputs, row)
    language = ngram_features(w.of("question"), [w["words.weight"][token] for token in one["input_ids"]])
    vision = [w.linear("regions.features", features) for features in one["region_features"]]
    for layer in (w.of("layers.0"), w.of("layers.1")):
        vision, language = (
            attention_block(layer.of("vision_cross"), vision, language),
            attention_block(layer.of("language_cross"), language, vision),
        )
        vision = attention_block(layer.of("vision_self"), vision, vision)
        language = attention_block(layer.of("language_self"), language, language)
    x_v, attr_v = reduced(w.of("vision_pooling"), vision)
    x_l, attr_l = reduced(w.of("language_pooling"), language)
    x_f = w.linear("vision_output", x_v) + w.linear("language_output", x_l)  # 7
    scores = w.linear("classifier", x_f)

    ours = model(**inputs, output_attentions=True)
    torch.testing.assert_close(ours.logits[row], scores, atol=1e-4, rtol=1e-4)
    assert ours.region_weights[row, : len(attr_v)].tolist() == pytest.approx(attr_v, abs=1e-5)
    assert ours.question_weights[row, : len(attr_l)].tolist() == pytest.approx(attr_l, abs=1e-5)
    assert model.predict(**inputs)[row].ids == [int(scores.argmax())]  # 8
