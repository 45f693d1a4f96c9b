"""A `Trainer` that evaluates by answering, and bounds a device's batch by its tokens."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedConfig, Trainer, TrainingArguments

from ..core.answer import Answer
from ..core.errors import InputError
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.mixing import MixedScenes
from ..inference.answering import answer_data_set
from ..inference.calibration import UNCALIBRATED
from ..inference.sharding import prepare_for_sharding, unsharded
from ..models.common.backbone import T5_FAMILY
from ..processing.collation import VQACollator
from ..processing.padding import IGNORED
from .evaluation import QuestionRows, as_questions, calibrate_scores, evaluation_metrics, mixture_metrics
from .micro_batches import DEFAULT_DEVICE_BATCH_TOKENS, count_micro_batches, split_rows


def backbone_type(config: PreTrainedConfig) -> str | None:
    """Tell what kind of backbone a model has.

    Args:
        config: the model's.

    Returns:
        The backbone's `model_type`, such as "t5" or "bert"; `None` for a model without one.
    """
    text_config = getattr(config, "text_config", None)
    return None if text_config is None else str(text_config.model_type)


def check_fp16_suits(model_type: str | None) -> None:
    """Refuse fp16 for a backbone that cannot train in it.

    Args:
        model_type: from `backbone_type`.
    """
    if model_type in T5_FAMILY:
        raise InputError(
            "T5 overflows in fp16. Leave it off, in the training arguments and in accelerate's mixed_precision: "
            "bf16 is used where the hardware has it."
        )


class VQATrainer(Trainer):
    """A `Trainer` that answers its `eval_dataset` as `viconsformer predict` would, and scores the answers.

    Of checkpoints that tie on `metric_for_best_model`, the one with the higher F1 is the best.

    Args:
        scenes: the scenes of the questions' pictures.
        aggregate: with several references, `"best"` takes the closest and `"mean"` their mean.
        open_ended: add BLEU, ROUGE-L and CIDEr to the scores.
        max_device_batch_tokens: a batch with more positions goes through the model in parts. The update is the same.
        backbone_learning_rate: the rate of the pretrained backbone, if it is not `args.learning_rate`.
        **kwargs: `Trainer`'s. `processing_class` is the model's processor, and the data sets are those of
            `load_questions`. `data_collator` is a `VQACollator` by default. `args.label_smoothing_factor` sets the
            model's own `label_smoothing`.

    Example:
        ```python
        dev = load_questions("data", "dev")
        trainer = VQATrainer(load_scenes("data"), model=model, args=args, processing_class=processor, eval_dataset=dev)
        trainer.evaluate()  # {"eval_loss": ..., "eval_exact_match": ..., "eval_f1": ..., ...}
        ```
    """

    def __init__(
        self,
        scenes: SceneSet,
        aggregate: str = "best",
        open_ended: bool = False,
        *,
        max_device_batch_tokens: int = DEFAULT_DEVICE_BATCH_TOKENS,
        backbone_learning_rate: float | None = None,
        **kwargs: Any,
    ) -> None:
        if kwargs.get("processing_class") is None:
            raise InputError("VQATrainer needs the model's processor. Give it as processing_class.")
        if kwargs.get("data_collator") is None:
            kwargs["data_collator"] = VQACollator(kwargs["processing_class"], scenes)
        given = kwargs.pop("args", None) or TrainingArguments()
        args = copy(given)
        args.push_to_hub = False  # `Trainer` would make a public repository at once, and send its arguments
        args.label_smoothing_factor = 0.0  # it would replace the model's own loss
        if isinstance(kwargs["data_collator"], VQACollator):
            args.remove_unused_columns = False  # the collator reads columns that the model does not take
        super().__init__(args=args, **kwargs)
        self.scenes = scenes
        self.aggregate = aggregate
        self.open_ended = open_ended
        self.max_device_batch_tokens = max_device_batch_tokens
        self.backbone_learning_rate = backbone_learning_rate
        self._pushes_after_training = given.push_to_hub

        config = self.model.config
        config.starting_weights = None  # so that it can be evaluated from the first step
        if self.is_fsdp_enabled:
            prepare_for_sharding(self.model)
        if args.mixed_precision == "fp16":
            check_fp16_suits(backbone_type(config))
        if given.label_smoothing_factor:
            if not hasattr(config, "label_smoothing"):
                raise InputError(f"{config.model_type} has no label smoothing. Leave label_smoothing_factor at 0.")
            config.label_smoothing = given.label_smoothing_factor

    def create_optimizer(self, *args: Any, **kwargs: Any) -> Any:
        """Make `Trainer`'s optimizer, with the backbone's parameters in groups of their own if they have a rate.

        Args:
            *args: `Trainer`'s.
            **kwargs: `Trainer`'s.

        Returns:
            The optimizer.
        """
        is_new = self.optimizer is None
        optimizer = super().create_optimizer(*args, **kwargs)
        if not is_new or self.backbone_learning_rate is None:
            return optimizer
        backbone = {parameter for name, parameter in self.model.named_parameters() if "backbone." in name}
        for group in list(optimizer.param_groups):
            moved = [parameter for parameter in group["params"] if parameter in backbone]
            if moved:
                group["params"] = [parameter for parameter in group["params"] if parameter not in backbone]
                optimizer.add_param_group(group | {"params": moved, "lr": self.backbone_learning_rate})
        return optimizer

    def train(self, *args: Any, **kwargs: Any) -> Any:
        """Train, and then upload the model if `push_to_hub` is on.

        Args:
            *args: `Trainer`'s.
            **kwargs: `Trainer`'s.

        Returns:
            `Trainer`'s `TrainOutput`.
        """
        result = super().train(*args, **kwargs)
        if self._pushes_after_training:
            self.push_to_hub()
        return result

    def training_step(self, model: nn.Module, inputs: dict[str, Any], num_items_in_batch: Any = None) -> Tensor:
        """Add one batch's gradients, in micro-batches of at most `max_device_batch_tokens` positions.

        Args:
            model: as accelerate has wrapped it.
            inputs: the batch.
            num_items_in_batch: the labels in the whole update. Each loss is divided by it, so the parts add up.

        Returns:
            The batch's share of the update's loss.
        """
        if num_items_in_batch is None or self.is_deepspeed_enabled:  # DeepSpeed counts the backward passes itself
            return super().training_step(model, inputs, num_items_in_batch)
        count = count_micro_batches(inputs, self.max_device_batch_tokens)
        if self.accelerator.num_processes > 1:
            # A sharded model exchanges weights in each pass, so all processes have to make as many.
            count = int(self.accelerator.gather(torch.tensor([count], device=self.args.device)).max())
        *earlier, last = split_rows(inputs, count)
        losses = []
        for micro_batch in earlier:
            with self.accelerator.no_sync(model):
                losses.append(super().training_step(model, micro_batch, num_items_in_batch))
        losses.append(super().training_step(model, last, num_items_in_batch))
        return torch.stack(losses).sum()

    def push_to_hub(self, commit_message: str | None = None, **options: Any) -> Any:
        """Upload the model and the processor alone. The stock method also sends the arguments, with their paths.

        Args:
            commit_message: for the Hub's history.
            **options: those of the model's `push_to_hub`.

        Returns:
            The `CommitInfo`, or `None` in a process that is not the main one.
        """
        options = {"private": self.args.hub_private_repo, "token": self.args.hub_token} | options
        repo_id = self.args.hub_model_id or Path(self.args.output_dir).resolve().name
        model = unsharded(self.accelerator.unwrap_model(self.model))
        return model.push_to_hub(repo_id, self.processing_class, commit_message=commit_message, **options)

    @contextmanager
    def _model_for_evaluation(self) -> Iterator[Any]:
        """The bare model. It keeps mixed precision during training, for speed, and otherwise runs as it is saved."""
        model = unsharded(self.accelerator.unwrap_model(self.model))
        was_training = model.training
        # accelerate puts a `forward` that autocasts on the model itself, and leaves it there after training.
        autocasting_forward = vars(model).pop("forward", None) if self.accelerator.native_amp else None
        try:
            with self.accelerator.autocast() if self.is_in_train else nullcontext():
                yield model.eval()
        finally:
            model.train(was_training)
            if autocasting_forward is not None:
                model.forward = autocasting_forward

    def answer(self, questions: QuestionRows, **options: Any) -> list[Answer]:
        """Answer questions about `scenes`, shared among the processes.

        Args:
            questions: `Question`s, or the rows of `load_questions`.
            **options: `min_score`, and those of `generate`.

        Returns:
            An answer for each question, in order, in every process.
        """
        batch_size = self.args.per_device_eval_batch_size
        with self._model_for_evaluation() as model:
            return answer_data_set(
                model, self.processing_class, as_questions(questions), self.scenes, batch_size, **options
            )

    def calibrate(self) -> list[Answer]:
        """Fit the answers' scores to how often they are right on `eval_dataset`.

        Returns:
            The calibrated model's answers there.
        """
        questions = self._evaluation_questions(None)
        self.model.config.calibration = list(UNCALIBRATED)
        return calibrate_scores(self.model.config, self.answer(questions, min_score=0), questions)

    def evaluate(
        self,
        eval_dataset: QuestionRows | None = None,
        ignore_keys: list[str] | None = None,
        metric_key_prefix: str = "eval",
    ) -> dict[str, float]:
        """Answer questions, and score the answers.

        Args:
            eval_dataset: `Question`s, or the rows of `load_questions`; by default, the trainer's own.
            ignore_keys: `Trainer` passes it, and it is not used.
            metric_key_prefix: goes before each name.

        Returns:
            `loss`, for each label of the first answers; and `exact_match`, `f1`, `precision`, `recall`, the same
            after `fair_`, `anls` and any open-ended scores, in percent.
        """
        questions = self._evaluation_questions(eval_dataset)
        answers = [answer.text for answer in self.answer(questions, min_score=0)]  # scores are not calibrated yet
        scores = evaluation_metrics(answers, questions, self.aggregate, self.open_ended)
        if isinstance(self.scenes, MixedScenes):
            scores |= mixture_metrics(answers, questions, self.aggregate, self.open_ended)
        scores = {"loss": self._evaluation_loss(questions)} | scores
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        if self.is_in_train:
            self._break_tie_by_f1(metrics)
        self.log(metrics)
        self.control: Any = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def _evaluation_questions(self, eval_dataset: QuestionRows | None) -> list[Question]:
        rows = self.eval_dataset if eval_dataset is None else eval_dataset
        if rows is None:
            raise InputError("there are no questions to evaluate on. Give an eval_dataset.")
        return as_questions(rows)

    @torch.no_grad()
    def _evaluation_loss(self, questions: Sequence[Question]) -> float:
        processor = self.processing_class
        collate = VQACollator(processor, self.scenes)
        share = list(questions[self.accelerator.process_index :: self.accelerator.num_processes])
        share.sort(key=lambda question: processor.length(question.question, self.scenes.find(*question.picture)))
        batch_size = self.args.per_device_eval_batch_size
        loss_sum = label_count = 0.0
        with self._model_for_evaluation() as model:
            for start in range(0, len(share), batch_size):
                batch = collate([question._asdict() for question in share[start : start + batch_size]])
                label_count += int((batch["labels"] != IGNORED).sum())
                for micro_batch in split_rows(batch, count_micro_batches(batch, self.max_device_batch_tokens)):
                    loss_sum += model(**self._prepare_inputs(micro_batch), num_items_in_batch=1).loss.item()
        totals = torch.tensor([loss_sum, label_count], device=self.args.device)
        loss_sum, label_count = self.accelerator.reduce(totals, "sum").tolist()
        return loss_sum / max(label_count, 1)

    def _break_tie_by_f1(self, metrics: dict[str, float]) -> None:
        """`Trainer` and early stopping take only a strictly better score, so move the best one aside by a hair."""
        name = f"eval_{(self.args.metric_for_best_model or '').removeprefix('eval_')}"
        best = self.state.best_metric
        if best is None or metrics.get(name) != best:
            return
        tied_f1 = [entry["eval_f1"] for entry in self.state.log_history if entry.get(name) == best]
        if metrics["eval_f1"] > max(tied_f1, default=math.inf):
            self.state.best_metric = math.nextafter(best, -math.inf if self.args.greater_is_better else math.inf)
