"""Train the starter: ViConsFormer on the first six layers of a multilingual MiniLM.

python scripts/starter/train.py SETS DATA RUN

DATA is what read_photos.py wrote. A stopped run is resumed by the same command.
"""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from random import Random

import torch
from batches import Batches, Pools
from mixture import Mixture
from transformers import TrainerState, TrainingArguments, set_seed
from transformers.trainer_utils import get_last_checkpoint

from viconsformer import ViConsFormerForTextVQA, ViConsFormerProcessor, VQATrainer, load_scenes
from viconsformer.data.readers.questions import read_questions
from viconsformer.devices import best_device, has_native_bf16
from viconsformer.inference.checkpoints import load_checkpoint

BACKBONE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_PICTURES_FOR_VOCABULARY = 300
_LONGEST_ANSWER = 96  # subwords
_DEVICE_BATCH_TOKENS = {"cuda": 300_000, "cpu": 8_000}


def parse_arguments(command_line: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, help="the folder of the public data sets")
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path, help="the folder for the checkpoints and the model")
    parser.add_argument("--backbone", default=BACKBONE)
    parser.add_argument("--model", help="a checkpoint to train further, such as starter, in place of the backbone")
    parser.add_argument("--layers", type=int, default=6)
    parser.add_argument("--steps", type=int, default=6500)
    parser.add_argument("--batch_size", type=int, default=24)
    parser.add_argument("--save_steps", type=int, default=100)
    parser.add_argument("--learning_rate", type=float, default=1e-3)
    parser.add_argument("--backbone_learning_rate", type=float, default=2e-4)
    parser.add_argument("--dropout", type=float, default=0.0)
    parser.add_argument("--workers", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(command_line)


def start_model(arguments: Namespace, mixture: Mixture) -> tuple[ViConsFormerForTextVQA, ViConsFormerProcessor]:
    rng = Random(arguments.seed)
    texts = []
    for _ in range(_PICTURES_FOR_VOCABULARY):
        scene, asked = mixture.picture(rng)
        texts += [*scene.texts, *(each.question for each in asked)]
    for question in read_questions(arguments.sets / "openvivqa", "train"):
        texts += [question.question, *question.answers]
    model, processor = ViConsFormerForTextVQA.from_backbone(
        arguments.backbone,
        texts,
        trim_vocabulary=True,
        use_layout=True,
        use_matches=True,
        must_copy=True,
        scene_feature_size=0,
        region_feature_size=0,
        use_region_boxes=False,
        use_region_labels=False,
        text_config={"num_hidden_layers": arguments.layers, "dropout_rate": arguments.dropout},
    )
    model.generation_config.max_new_tokens = _LONGEST_ANSWER
    return model, processor


def training_arguments(arguments: Namespace, device: torch.device) -> TrainingArguments:
    return TrainingArguments(
        output_dir=str(arguments.run),
        max_steps=arguments.steps,
        learning_rate=arguments.learning_rate,
        warmup_steps=min(300, arguments.steps // 10),
        weight_decay=0.05,
        adam_beta2=0.98,
        bf16=has_native_bf16(device),
        use_cpu=device.type == "cpu",
        per_device_train_batch_size=1,  # each item is a whole batch
        dataloader_pin_memory=False,
        remove_unused_columns=False,
        ignore_data_skip=True,  # `Batches` starts at the checkpoint's step by itself
        accelerator_config={"dispatch_batches": False, "non_blocking": device.type == "cuda"},
        save_steps=arguments.save_steps,
        save_total_limit=2,
        logging_steps=100,
        logging_nan_inf_filter=False,  # it waits for the GPU at each step
        report_to="none",
        seed=arguments.seed,
    )


def main(command_line: Sequence[str] | None = None) -> None:
    arguments = parse_arguments(command_line)
    device = torch.device(best_device())
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan anew for each length of batch
    mixture = Mixture(arguments.sets, arguments.data, arguments.seed)
    set_seed(arguments.seed)
    checkpoint = get_last_checkpoint(arguments.run) if arguments.run.is_dir() else None
    saved = checkpoint or arguments.model
    model, processor = load_checkpoint(saved) if saved else start_model(arguments, mixture)
    first_step = TrainerState.load_from_json(f"{checkpoint}/trainer_state.json").global_step if checkpoint else 0
    pools = Pools(mixture, processor, arguments.batch_size, arguments.seed)
    trainer = VQATrainer(
        load_scenes(arguments.data / "dev"),
        max_device_batch_tokens=_DEVICE_BATCH_TOKENS[device.type],
        backbone_learning_rate=arguments.backbone_learning_rate,
        model=model,
        args=training_arguments(arguments, device),
        processing_class=processor,
        data_collator=itemgetter(0),
        train_dataset=Batches(pools, first_step, arguments.workers, pin_memory=device.type == "cuda"),
    )
    trainer.train(resume_from_checkpoint=checkpoint)
    model.save_pretrained(arguments.run / "model")
    processor.save_pretrained(arguments.run / "model")


if __name__ == "__main__":
    main()
