"""Train a small ViConsFormer from scratch in a loop of your own.

accelerate launch examples/train_with_accelerate.py DATA OUTPUT
"""

from argparse import ArgumentParser

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from torch.utils.data import DataLoader

from viconsformer import ViConsFormerForTextVQA, VQACollator, answer, load_questions, load_scenes
from viconsformer.metrics.wrappers import ExactMatch

parser = ArgumentParser()
parser.add_argument("data", help="a folder with train and dev questions, and a scenes file")
parser.add_argument("output")
parser.add_argument("--epochs", type=int, default=3)
arguments = parser.parse_args()

accelerator = Accelerator(cpu=not torch.accelerator.is_available())
set_seed(0)
train, dev = load_questions(arguments.data, "train"), load_questions(arguments.data, "dev")
scenes = load_scenes(arguments.data)
texts = [*train["question"], *(text for image_id in train.unique("image_id") for text in scenes[image_id].texts)]
sizes = {"vocab_size": 2000, "d_model": 64, "d_kv": 16, "num_heads": 4, "d_ff": 128, "num_layers": 2}
model, processor = ViConsFormerForTextVQA.from_scratch(texts, text_config=sizes, use_pointer=True, use_layout=True)

loader = DataLoader(train, batch_size=16, shuffle=True, collate_fn=VQACollator(processor, scenes))
model, optimizer, loader = accelerator.prepare(model, torch.optim.AdamW(model.parameters(), lr=2e-3), loader)
model.train()
for _ in range(arguments.epochs):
    for batch in loader:
        accelerator.backward(model(**batch).loss)
        optimizer.step()
        optimizer.zero_grad()

if accelerator.is_main_process:
    model = accelerator.unwrap_model(model)
    model.save_pretrained(arguments.output)
    processor.save_pretrained(arguments.output)
    answers = answer(model, processor, dev["question"], [scenes[image_id] for image_id in dev["image_id"]])
    print(ExactMatch().compute(predictions=[each.text for each in answers], references=list(dev["answers"])))
accelerator.end_training()
