"""Draw the synthetic pictures of examples/ and of the demo.

The demo's questions, in `demo/examples.py`, name things in these pictures. Check them after drawing anew.
"""

from pathlib import Path
from random import Random

from viconsformer.data.synthetic import draw, make_up

ROOT = Path(__file__).parents[1]
SEEDS = {"shop": 10, "cover": 1, "prices": 10, "receipt": 0, "menu": 3}
SEEDS_BY_FOLDER = {"examples": SEEDS, "src/viconsformer/demo/assets": SEEDS | {"cover": 2}}

for folder, seeds in SEEDS_BY_FOLDER.items():
    for kind, seed in seeds.items():
        rng = Random(seed)
        draw(make_up(kind, rng, clutter=False), rng).save(ROOT / folder / f"{kind}.jpg", quality=85)
