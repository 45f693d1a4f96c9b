"""Train a small PAT on object labels and boxes with a plain Trainer.

python examples/train_with_trainer.py DATA OUTPUT
"""

from argparse import ArgumentParser

from transformers import Trainer, TrainingArguments

from viconsformer import AnswerMetrics, PATForVQA, VQACollator, load_questions, load_scenes

parser = ArgumentParser()
parser.add_argument("data", help="a folder with train questions and a scenes file")
parser.add_argument("output")
parser.add_argument("--epochs", type=float, default=5)
arguments = parser.parse_args()

train, dev = load_questions(arguments.data, "train").train_test_split(test_size=0.1, seed=0).values()
scenes = load_scenes(arguments.data)
model, processor = PATForVQA.from_scratch(
    questions=train["question"],
    answers=[answers[0] for answers in train["answers"]],
    region_labels=[label for image_id in train["image_id"] for label in scenes[image_id].regions.labels or ()],
    hidden_size=128,
    intermediate_size=256,
    num_hidden_layers=1,
    region_feature_size=0,
    use_region_labels=True,
    use_region_boxes=True,
)

trainer = Trainer(
    model=model,
    args=TrainingArguments(
        arguments.output,
        learning_rate=1e-3,
        per_device_train_batch_size=64,
        num_train_epochs=arguments.epochs,
        remove_unused_columns=False,  # the collator reads them
    ),
    train_dataset=train,
    eval_dataset=dev,
    data_collator=VQACollator(processor, scenes),
    compute_metrics=AnswerMetrics(processor, dev),
    processing_class=processor,
)
trainer.train()
trainer.save_metrics("eval", trainer.evaluate())
trainer.save_model()
