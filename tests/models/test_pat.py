import numpy as np
import pytest
import torch
from helpers import QUESTIONS, TINY_PAT, batch, scenes, tiny_pat

from viconsformer import PATForVQA, Regions, Scene, answer


def test_the_first_answer_class_counts_in_the_loss():
    model, processor = tiny_pat()
    inputs = processor("có gì", scenes()[0], answers=model.config.id2label[0], return_tensors="pt")
    output = model(**inputs)
    assert inputs["labels"].tolist() == [0]
    torch.testing.assert_close(output.loss, -output.logits.log_softmax(dim=-1)[0, 0])


def test_the_answer_is_the_label_of_the_best_class():
    model, processor = tiny_pat()
    best = model(**batch(processor)).logits.argmax(dim=-1).tolist()
    assert [each.text for each in answer(model, processor, QUESTIONS, scenes())] == [
        model.config.id2label[i] for i in best
    ]


def test_a_long_question_is_read_to_its_end():
    model, processor = tiny_pat()
    questions = ["có " * 60 + ending for ending in ("gì", "con")]
    logits = model(**processor(questions, scenes()[0], return_tensors="pt")).logits
    assert not torch.allclose(logits[0], logits[1])


def test_the_order_of_regions_does_not_matter():
    model, processor = tiny_pat(region_feature_size=0, use_region_labels=True, use_region_counts=True)
    orders = [Scene(regions=Regions(labels)) for labels in (["cat", "dog", "dog"], ["dog", "dog", "cat"])]
    logits = model(**processor(["có gì"] * 2, orders, return_tensors="pt")).logits
    torch.testing.assert_close(logits[0], logits[1])


def test_word_vectors_start_the_embedding_and_bring_their_compounds():
    vectors = {"cửa_hàng": np.arange(4.0), "gì": np.ones(4)}
    model, processor = PATForVQA.from_scratch(
        QUESTIONS, ["a", "b"], word_vectors=vectors, hidden_size=8, num_hidden_layers=1
    )
    ids = processor("Cửa hàng gì?", Scene(), return_tensors="pt")["input_ids"]
    assert model.words(ids)[0].tolist() == [[0, 1, 2, 3], [1, 1, 1, 1]]


def test_extending_adds_answers_and_keeps_what_was_learnt():
    model, processor = tiny_pat(use_region_labels=True)
    grown, grown_processor = model.with_vocabulary_of(processor, ["màu nào"], ["Đỏ", "con mèo"], ["bus"])
    assert list(grown.config.id2label.values()) == [*processor.answers, "đỏ"]
    assert grown.eval()(**batch(grown_processor)).logits[:, :4].tolist() == [
        pytest.approx(row, abs=1e-5) for row in model(**batch(processor)).logits.tolist()
    ]


def test_the_overlap_says_how_much_of_each_answer_the_question_holds():
    sizes = TINY_PAT | {"word_vector_size": 16, "use_answer_words": True}
    model, processor = PATForVQA.from_scratch(QUESTIONS, ["con chó", "con mèo", "xe"], **sizes)
    # "con" is in two answers, so it weighs 1/2 against the 1 of "chó".
    expected = [[0, 1 / 3, 1], [1, 1, 1], [0, 0, 0]]
    ids = processor("con mèo ở đâu", Scene(), return_tensors="pt")["input_ids"]
    np.testing.assert_allclose(model.answer_words.overlap(ids)[0], expected, atol=1e-6)


def test_an_ensemble_averages_its_members_probabilities_and_losses():
    model, processor = tiny_pat(ensemble_size=2)
    first, second = tiny_pat()[0], model.peers[0]
    first.load_state_dict(model.state_dict(), strict=False)
    whole, *parts = (each(**batch(processor)) for each in (model, first, second))
    assert not torch.allclose(parts[0].logits, parts[1].logits)
    torch.testing.assert_close(whole.logits.softmax(dim=-1), sum(part.logits.softmax(dim=-1) for part in parts) / 2)
    torch.testing.assert_close(whole.loss, sum(part.loss for part in parts) / 2)
