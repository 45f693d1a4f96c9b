"""Time each interface that users call, on made-up input of the usual size and of ten times that.

python scripts/time_interfaces.py [PART...]
"""

import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

ROOT = Path(__file__).parents[1]
PHOTO, QUESTION = ROOT / "examples/shop.jpg", "Cửa hàng này tên gì?"
# A child's peak memory would include that of its parent, so a small process in between reports it.
REPORTER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def process(name, *arguments, repeats=1):
    command, peaks = [sys.executable, "-S", "-c", REPORTER, sys.executable, *map(str, arguments)], []
    taken = seconds(lambda: peaks.append(int(subprocess.check_output(command))), repeats)
    print(f"{name}: {taken:.2f} s, {max(peaks) / 1e6:.2f} GB", flush=True)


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
    libraries = "import cv2, onnxruntime; from transformers import AutoProcessor, T5ForConditionalGeneration"
    process("importing ask's libraries", "-c", libraries, repeats=3)
    command("ask", "ask", PHOTO, QUESTION, repeats=3)
    command("read", "read", PHOTO, repeats=3)


def large_files(folder):
    for count in (35_000, 350_000):
        answers, questions, scenes = write_data(folder, count)
        command(f"score, {count} questions", "score", answers, questions)
        command(f"check, {count} questions", "check", folder)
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
    for count in (2_000, 20_000):
        answers, questions, scenes = write_data(folder, count)
        command(f"predict, {count} questions", "predict", questions, "--scenes", scenes, "--output", answers)


def in_python(_):
    from viconsformer import Scene, pipeline
    from viconsformer.data.synthetic import make_data_set

    questions, scenes = make_data_set(1000, 0, questions_each=5)
    batches = [questions[start : start + 32] for start in range(0, len(questions), 32)]
    pairs = [([each.question for each in part], [scenes[each.image_id] for each in part]) for part in batches]
    pipe = pipeline()
    for when in ("new", "seen"):
        taken = seconds(lambda: [len(pipe.processor(*pair, return_tensors="pt")) for pair in pairs])
        print(f"processor, {when} scenes: {len(questions) / taken:.0f} questions a second")
    words = [word.text for scene in scenes.values() for word in scene.words]
    for count in (30, 300):
        corners = [(at % 15 / 15, at // 15 / 20) for at in range(count)]
        scene = Scene(Random(0).sample(words, count), [[x, y, x + 0.06, y + 0.04] for x, y in corners])
        print(f"pipeline, {count} words: {1000 * seconds(lambda: pipe(scene, QUESTION), 9):.0f} ms")  # noqa: B023
    pipe(PHOTO, QUESTION)
    print(f"pipeline, a further question on a photo: {1000 * seconds(lambda: pipe(PHOTO, 'Địa chỉ?'), 9):.0f} ms")


PARTS = {part.__name__: part for part in (starts, in_python, predicting, large_files)}
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as scratch:
        PARTS[name](Path(scratch))
