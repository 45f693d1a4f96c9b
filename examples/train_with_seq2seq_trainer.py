"""Train ViConsFormer with a plain Seq2SeqTrainer.

python examples/train_with_seq2seq_trainer.py DATA OUTPUT [--backbone VietAI/vit5-base]
"""

from argparse import ArgumentParser

from transformers import Seq2SeqTrainer, Seq2SeqTrainingArguments

from viconsformer import AnswerMetrics, ViConsFormerForTextVQA, VQACollator, load_questions, load_scenes

parser = ArgumentParser()
parser.add_argument("data", help="a folder with train and dev questions, and a scenes file")
parser.add_argument("output")
parser.add_argument("--backbone", default="VietAI/vit5-base")
parser.add_argument("--epochs", type=float, default=3)
arguments = parser.parse_args()

train, dev = load_questions(arguments.data, "train"), load_questions(arguments.data, "dev")
scenes = load_scenes(arguments.data)
answers = [answer for answers in train["answers"] for answer in answers]
model, processor = ViConsFormerForTextVQA.from_backbone(arguments.backbone, answers, use_pointer=True)

trainer = Seq2SeqTrainer(
    model=model,
    args=Seq2SeqTrainingArguments(
        arguments.output,
        learning_rate=1e-4,
        num_train_epochs=arguments.epochs,
        predict_with_generate=True,
        remove_unused_columns=False,  # the collator reads them
    ),
    train_dataset=train,
    eval_dataset=dev,
    data_collator=VQACollator(processor, scenes),
    compute_metrics=AnswerMetrics(processor, dev, scenes),
    processing_class=processor,
)
trainer.train()
trainer.save_metrics("eval", trainer.evaluate())
trainer.save_model()
