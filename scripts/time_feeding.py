"""Time how fast one process prepares training batches from a store.

python scripts/time_feeding.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from viconsformer import Regions, ViConsFormerProcessor, VQACollator, starter_path
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.store import FeatureStore
from viconsformer.data.synthetic import make_data_set
from viconsformer.training.examples import EpochExamples
from viconsformer.training.recipe import load_recipe

PICTURES, QUESTIONS_EACH, BATCH_SIZE, PICTURES_IN_A_FILE = 320, 3, 32, 16
WORD_FEATURE_SIZE = 120


def as_extracted(scene, regions, region_feature_size, rng):
    """A made-up scene as the extractors would give it: a text and features for each word, and some objects."""
    corners = rng.uniform(0, 0.5, (regions, 2))
    features = rng.normal(size=(regions, region_feature_size))
    return scene.replace(
        texts=[word.text for word in scene.words],
        boxes=scene.boxes_of(scene.words),
        line_ids=[word.line for word in scene.words],
        scores=None,
        features=rng.normal(size=(len(scene.words), WORD_FEATURE_SIZE)),
        regions=Regions(["person"] * regions, np.hstack([corners, corners + 0.3]), features),
    )


def questions_a_second(folder, regions, region_feature_size, augments):
    """In the first epoch, and in the second."""
    questions, made_up = make_data_set(PICTURES, seed=0, questions_each=QUESTIONS_EACH)
    rng = np.random.default_rng(0)
    entries = [(name, "", as_extracted(scene, regions, region_feature_size, rng)) for name, scene in made_up.items()]
    store = FeatureStore.open_or_create(folder, {"text": "made-up", "regions": "made-up"})
    for start in range(0, len(entries), PICTURES_IN_A_FILE):
        store.add(entries[start : start + PICTURES_IN_A_FILE])

    needs = {"scene_feature_size": WORD_FEATURE_SIZE, "region_feature_size": region_feature_size}
    processor = ViConsFormerProcessor.from_pretrained(starter_path())
    processor = processor.replace(needs=needs | {"use_region_boxes": True}, use_layout=True, use_matches=False)
    collate = VQACollator(processor)
    scenes = SceneSet(FeatureStore(folder))
    augmentation = Augmentation(**load_recipe("book-covers").augmentation)
    augmenter = Augmenter(augmentation, questions, scenes) if augments else None
    examples = EpochExamples(questions, scenes, BATCH_SIZE, seed=0, augmenter=augmenter)
    for epoch in range(2):
        examples.set_epoch(epoch)
        start = process_time()
        for first in range(0, len(examples), BATCH_SIZE):
            collate([examples[position] for position in range(first, first + BATCH_SIZE)])
        yield len(examples) / (process_time() - start)


if __name__ == "__main__":
    cases = {
        "OCR and DETR": (10, 256, False),
        "with augmentation": (10, 256, True),
        "50 regions of 2,048": (50, 2048, False),
    }
    for name, settings in cases.items():
        with TemporaryDirectory() as scratch:
            first, later = questions_a_second(Path(scratch), *settings)
        print(f"{name}: {first:.0f} questions a second in the first epoch, and {later:.0f} in later ones", flush=True)
