"""Draw the made-up pictures in examples/."""

from pathlib import Path
from random import Random

from viconsformer.data.synthetic import draw, make_up

for kind, seed in {"shop": 10, "cover": 1, "prices": 10}.items():
    rng = Random(seed)
    draw(make_up(kind, rng, clutter=False), rng).save(
        Path(__file__).parents[1] / "examples" / f"{kind}.jpg", quality=85
    )
