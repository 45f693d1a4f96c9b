import json

import pytest
import torch

from viconsformer.benchmark import measuring
from viconsformer.benchmark.cases import CASES, OURS, PADDED, STOCK, Settings
from viconsformer.benchmark.running import Work, load_work
from viconsformer.benchmark.workloads import make_batches, save_random_model


@pytest.mark.slow
def test_every_case_is_reported_with_stocks_answers(cli):
    options = ["--tiny", "--rounds", 1, "--threads", 1, "--no_memory", "--json", "--precisions", "float32"]
    rows = json.loads(cli("benchmark", *options))
    assert [row["case"] for row in rows] == [*CASES, "reading"]
    assert {row["same_answers"] for row in rows[:-1] if "training" not in row["case"]} == {1}
    assert 0 < rows[1]["acceptance"] <= 1


def test_the_ratios_are_the_medians_of_each_rounds_times_without_the_warm_up(monkeypatch):
    """On a made clock, ours always takes 1 s, padded 20 s, and stock 100 s to warm up and then 3, 9 and 4 s."""
    now, stock_seconds = [0.0], iter([100, 3, 9, 4])

    def run(work, batch):
        now[0] += next(stock_seconds) if work.side == STOCK else {OURS: 1, PADDED: 20}[work.side]
        return [work.side == OURS]

    monkeypatch.setattr(Work, "run", run)
    monkeypatch.setattr(measuring, "perf_counter", lambda: now[0])
    settings = Settings(cases=("pat-answering",), precisions=("float32",), tiny=True, memory=False)
    (row,) = measuring.benchmark(settings)
    assert [row[name] for name in ("ratio", "lowest_ratio", "highest_ratio", "ratio_to_padded")] == [4, 3, 9, 20]
    assert (row["per_second"], row["stock_per_second"], row["same_answers"]) == (64, 16, 0)


@pytest.mark.parametrize(("precision", "dtype"), [("float32", torch.float32), ("bf16", torch.bfloat16)])
def test_each_side_pads_in_its_own_way_and_all_compute_in_one_precision(precision, dtype, tmp_path):
    save_random_model("viconsformer", True, tmp_path)
    case, shapes, dtypes = CASES["training"], [], set()
    work, (batch,) = load_work(tmp_path, case, precision, "cpu"), make_batches(case, Settings())
    for stack in (work.model.backbone.encoder, work.model.backbone.decoder):
        stack.block[0].register_forward_pre_hook(lambda _, args: shapes.append(tuple(args[0].shape[:2])))
    work.model.backbone.lm_head.register_forward_hook(lambda _, args, logits: dtypes.add(logits.dtype))
    for side in (PADDED, STOCK, OURS):
        work(batch, side)
    longest = (batch["attention_mask"].sum(dim=1) + batch["region_mask"].sum(dim=1)).max()
    assert shapes[:4] == [(8, 144), (8, 20), (8, longest), (8, 16)]
    assert max(rows for rows, _ in shapes[4:]) < 8
    assert dtypes == {dtype}
