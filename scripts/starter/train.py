"""Train the starter with SOAP, which needs far fewer steps than AdamW at this size.

python scripts/starter/train.py OUTPUT --data DATA [--FIELD VALUE ...]
"""

import sys
from pathlib import Path

import torch
from pytorch_optimizer import SOAP

from viconsformer.cli.shared import parse_overrides
from viconsformer.metrics import format_scores
from viconsformer.training.recipe import load_recipe
from viconsformer.training.run import train

torch.set_flush_denormal(True)
recipe = load_recipe(str(Path(__file__).with_name("starter.yaml")), parse_overrides(sys.argv[2:]))
# The vocabulary's axis is left to Adam's own scaling: preconditioning it would cost more than the step.
optimizer = SOAP, {"lr": recipe.training["learning_rate"], "max_precondition_dim": 512, "precondition_frequency": 20}
print(format_scores(train(recipe, Path(sys.argv[1]), optimizer_cls_and_kwargs=optimizer)["dev"].scores))
