"""Time each interface that users call, on made-up input of the usual size and of ten times that.

python scripts/time_interfaces.py [PART...]

Times are CPU seconds, which other programs disturb least. Commands also give the time on the clock.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

ROOT = Path(__file__).parents[1]
PHOTO, QUESTION = ROOT / "examples/shop.jpg", "Cửa hàng này tên gì?"
# Each has 6 layers of 384 in its encoder, as the smallest MiniLM does.
BACKBONES = {
    "t5": {"d_model": 384, "d_ff": 1536, "num_layers": 6, "num_heads": 6},
    "bert": {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": 6, "num_attention_heads": 6},
    "mbart": {"d_model": 384, "decoder_start_token_id": 0}
    | {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in (("layers", 6), ("ffn_dim", 1536), ("attention_heads", 6))
    },
}
# A child's peak memory would include that of its parent, so a small process in between reports it.
REPORTER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cpu_time():
    return process_time() + os.times().children_user + os.times().children_system


def seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = cpu_time()
        work()
        times.append(cpu_time() - start)
    return median(times)


def process(name, *arguments, repeats=1):
    command, peaks = [sys.executable, "-S", "-c", REPORTER, sys.executable, *map(str, arguments)], []
    start = perf_counter()
    taken = seconds(lambda: peaks.append(int(subprocess.check_output(command))), repeats)
    on_the_clock = (perf_counter() - start) / repeats
    print(f"{name}: {taken:.2f} s ({on_the_clock:.2f} s on the clock), {max(peaks) / 1e6:.2f} GB", flush=True)


def command(name, *arguments, repeats=1):
    process(name, "-m", "viconsformer", *arguments, repeats=repeats)


def write_data(folder, count):
    """`count` questions, 5 to a picture. A thousand pictures are made up, and repeated under new ids."""
    from viconsformer.data.readers.scenes import write_scenes_file
    from viconsformer.data.synthetic import make_data_set
    from viconsformer.utils.files import write_json

    questions, scenes = make_data_set(min(1000, count // 5), 0, questions_each=5)
    repeated = [(at // len(questions), questions[at % len(questions)]) for at in range(count)]
    records = [
        {"id": at, "image_id": f"{copy}-{each.image_id}", "question": each.question, "answers": each.answers}
        for at, (copy, each) in enumerate(repeated)
    ]
    write_json(folder / "train.json", records)
    write_json(folder / "answers.json", {each["id"]: each["answers"][0][1:] for each in records})
    write_scenes_file(
        folder / "scenes.jsonl", {f"{copy}-{each.image_id}": scenes[each.image_id] for copy, each in repeated}
    )
    return folder / "answers.json", folder / "train.json", folder / "scenes.jsonl"


def starts(folder):
    answers, questions, _ = write_data(folder, 100)
    command("--help", "--help", repeats=5)
    command("score, 100 questions", "score", answers, questions, repeats=5)
    libraries = "import cv2, onnxruntime; from transformers import AutoProcessor, BertModel, T5ForConditionalGeneration"
    process("importing ask's libraries", "-c", libraries, repeats=3)
    command("ask", "ask", PHOTO, QUESTION, repeats=3)
    command("read", "read", PHOTO, repeats=3)


def large_files(folder):
    for count in (35_000, 350_000):
        answers, questions, scenes = write_data(folder, count)
        command(f"score, {count} questions", "score", answers, questions)
        command(f"check, {count} questions", "check", folder)
        chats = ["--ocr", "--text_only", "--scenes", scenes, "--output", folder / f"chats-{count}" / "train.jsonl"]
        command(f"export, {count} questions", "export", questions, *chats)
        command(
            f"report, {count} questions",
            "report",
            answers,
            questions,
            "--scenes",
            scenes,
            "--output",
            folder / "a.html",
        )
        command(
            f"train until its first step, {count} questions",
            "train",
            "quickstart",
            "--data",
            folder,
            "--output",
            folder / str(count),
            "--max_steps",
            1,
            "--dev_share",
            0.0001,
        )


def predicting(folder):
    for count in (200, 2_000):
        _, questions, scenes = write_data(folder, count)
        output = folder / f"predicted-{count}.json"
        command(f"predict, {count} questions", "predict", questions, "--scenes", scenes, "--output", output)


def scene_of(count):
    from viconsformer import Scene
    from viconsformer.data.synthetic import make_data_set

    words = [word.text for scene in make_data_set(40, 0)[1].values() for word in scene.words]
    corners = [(at % 15 / 15, at // 15 / 20) for at in range(count)]
    return Scene(Random(0).sample(words, count), [[x, y, x + 0.06, y + 0.04] for x, y in corners])


def in_python(folder):
    from PIL import Image

    from viconsformer import pipeline
    from viconsformer.data.synthetic import make_data_set

    questions, scenes = make_data_set(1000, 0, questions_each=5)
    batches = [questions[start : start + 32] for start in range(0, len(questions), 32)]
    pairs = [([each.question for each in part], [scenes[each.image_id] for each in part]) for part in batches]
    pipe = pipeline()
    for when in ("new", "seen"):
        taken = seconds(lambda: [len(pipe.processor(*pair, return_tensors="pt")) for pair in pairs])
        print(f"processor, {when} scenes: {len(questions) / taken:.0f} questions a second")
    for count in (30, 300):
        print(f"pipeline, {count} words: {1000 * seconds(partial(pipe, scene_of(count), QUESTION), 9):.0f} ms")
    pipe(PHOTO, QUESTION)
    large = folder / "large.jpg"
    Image.open(PHOTO).resize((4000, 3000)).save(large)
    print(f"pipeline, a photo of 12 megapixels: {seconds(partial(pipe, large, QUESTION)):.2f} s")
    print(f"pipeline, a further question on it: {1000 * seconds(partial(pipe, large, 'Địa chỉ?'), 9):.0f} ms")


def save_random_model(family, folder):
    """A ViConsFormer with the starter's tokenizer, whose every answer has 8 tokens."""
    from viconsformer import ViConsFormerConfig, ViConsFormerForTextVQA, ViConsFormerProcessor, starter_path

    tokenizer = ViConsFormerProcessor.from_pretrained(starter_path()).tokenizer
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    ids["bos_token_id"] = ids["pad_token_id"]
    backbone = BACKBONES[family] | ids | {"model_type": family, "vocab_size": len(tokenizer)}
    model = ViConsFormerForTextVQA(ViConsFormerConfig(text_config=backbone, use_pointer=True, use_region_boxes=False))
    model.generation_config.update(min_new_tokens=8, max_new_tokens=8, forced_eos_token_id=None)
    model.save_pretrained(folder)
    model.new_processor(tokenizer, None).save_pretrained(folder)


def backbones(folder):
    from viconsformer import answer, load_questions, load_scenes, pipeline

    _, questions, scenes = write_data(folder, 100)
    stored = load_scenes(scenes)
    rows = [{"image": stored[row["image_id"]], "question": row["question"]} for row in load_questions(questions)]
    for family in BACKBONES:
        save_random_model(family, folder / family)
        pipe = pipeline(str(folder / family))
        ask = partial(answer, pipe.model, pipe.processor)
        for count in (30, 300):
            scene = scene_of(count)
            direct, piped = seconds(partial(ask, QUESTION, scene), 3), seconds(partial(pipe, scene, QUESTION), 3)
            print(f"{family}, {count} words: answer {1000 * direct:.0f} ms, pipeline {1000 * piped:.0f} ms")
        direct = seconds(partial(ask, [row["question"] for row in rows], [row["image"] for row in rows]))
        print(f"{family}, 100 questions: answer {direct:.1f} s, pipeline {seconds(partial(pipe, rows)):.1f} s")
        options = ["--scenes", scenes, "--model", folder / family, "--output", folder / f"{family}.json"]
        command(f"{family}, 100 questions: predict", "predict", questions, *options)


PARTS = {part.__name__: part for part in (starts, in_python, backbones, predicting, large_files)}
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as scratch:
        PARTS[name](Path(scratch))
