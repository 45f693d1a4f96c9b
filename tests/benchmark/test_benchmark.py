import json

import pytest

from viconsformer.benchmark import measuring
from viconsformer.benchmark.cases import BASELINE, CASES, Settings, Side
from viconsformer.benchmark.running import load_side, make_work
from viconsformer.benchmark.workloads import make_batches, save_random_model


@pytest.mark.slow
def test_every_case_is_reported_with_the_baselines_answers(cli):
    rows = json.loads(cli("benchmark", "--tiny", "--rounds", 1, "--threads", 1, "--no_memory", "--json"))
    assert [(row["case"], row["mode"]) for row in rows] == [
        (case, mode) for case in CASES for mode in ("float32", "fastest")
    ] + [("reading", "fastest")]
    assert {row["same_answers"] for row in rows if row["mode"] == "float32" and "training" not in row["case"]} == {1}
    assert 0.3 < rows[2]["acceptance"] <= 1


def test_the_ratios_are_the_medians_of_each_rounds_times_without_the_warm_up(monkeypatch):
    """On a made clock, ours always takes 1 s, stock 2 s, and the baseline 100 s to warm up and then 3, 9 and 4 s."""
    now, baseline_seconds = [0.0], iter([100, 3, 9, 4])

    def make_timed_work(model, case, side, device):
        def work(batch):
            now[0] += next(baseline_seconds) if side == BASELINE else {"ours": 1, "stock": 2}[side.name]
            return [side.name == "ours"]

        return work

    monkeypatch.setattr(measuring, "make_work", make_timed_work)
    monkeypatch.setattr(measuring, "perf_counter", lambda: now[0])
    row, _ = measuring.benchmark(Settings(cases=("pat-answering",), rounds=3, tiny=True, memory=False))
    assert [row[name] for name in ("ratio", "lowest_ratio", "highest_ratio", "ratio_to_stock")] == [4, 3, 9, 2]
    assert row["same_answers"] == 0


@pytest.mark.parametrize(("side", "shapes"), [(BASELINE, [(8, 144), (8, 20)]), (Side("stock"), [None, (8, 16)])])
def test_the_baseline_pads_to_fixed_lengths_and_stock_to_the_longest(side, shapes, tmp_path):
    save_random_model("viconsformer", True, tmp_path)
    case, seen = CASES["training"], []
    model, (batch,) = load_side(tmp_path, case, side, "cpu"), make_batches(case, Settings())
    for stack in (model.backbone.encoder, model.backbone.decoder):
        stack.block[0].register_forward_pre_hook(lambda _, args: seen.append(tuple(args[0].shape[:2])))
    make_work(model, case, side, "cpu")(batch)
    longest = (batch["attention_mask"].sum(dim=1) + batch["region_mask"].sum(dim=1)).max()
    assert seen == [shapes[0] or (8, longest), shapes[1]]
