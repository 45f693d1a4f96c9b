import pytest

from viconsformer import InputError, normalize
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.synthetic import make_data_set
from viconsformer.training.arguments import split_batch, training_arguments
from viconsformer.training.examples import EpochExamples
from viconsformer.training.recipe import RECIPES, load_recipe

QUESTIONS, SCENES = make_data_set(12, 0)
SCENES = SceneSet(SCENES)
HARSH = Augmentation(swap_answers=1, swap_words=0.3, change_case=0.3, drop_lines=0.5, add_lines=0.5, move_boxes=0.2)


def epoch(seed, number, backwards=False):
    examples = EpochExamples(QUESTIONS, SCENES, 5, seed, range(len(QUESTIONS)), Augmenter(HARSH, QUESTIONS, SCENES))
    examples.set_epoch(number)
    rows = {position: examples[position] for position in range(len(examples))[:: -1 if backwards else 1]}
    return [(row["question"], row["scene"].words, row["answers"]) for _, row in sorted(rows.items())]


def test_examples_depend_on_seed_and_epoch_and_not_on_the_order_of_reading():
    assert epoch(0, 1) == epoch(0, 1, backwards=True)
    assert epoch(0, 2) != epoch(0, 1) != epoch(1, 1)


def test_an_epoch_has_every_question_in_whole_batches():
    examples = EpochExamples(QUESTIONS, SCENES, 7, 0, range(len(QUESTIONS)))
    assert len(examples) % 7 == 0 and set(examples.order) == set(range(len(QUESTIONS)))


def test_a_changed_answer_is_still_in_its_changed_scene():
    rows = epoch(0, 0)
    for _, words, (answer,) in rows:
        assert all(part in normalize(" ".join(word.text for word in words)) for part in normalize(answer).split())
    original = {question.answers[0] for question in QUESTIONS}
    assert sum(answers[0] not in original for *_, answers in rows) > len(rows) / 3


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_every_recipe_gives_its_global_batch(name, tmp_path):
    recipe = load_recipe(name)
    arguments = training_arguments(recipe, tmp_path)
    assert arguments.per_device_train_batch_size * arguments.gradient_accumulation_steps == recipe.batch_size


@pytest.mark.parametrize(("name", "batch_size"), [("vitextvqa", 32), ("viocrvqa", 32), ("vivqa", 64)])
def test_the_papers_recipes_have_none_of_our_additions(name, batch_size):
    recipe = load_recipe(name)
    assert (recipe.batch_size, recipe.training["learning_rate"]) == (batch_size, 1e-4)
    assert set(recipe.config) <= {"use_region_labels"} and not recipe.augmentation


def test_any_field_can_be_overridden_by_its_bare_or_dotted_name():
    overrides = {
        "max_steps": "10",
        "learning_rate": "3e-5",
        "use_pointer": "false",
        "config.text_config.d_model": "32",
        "data": "2024",
        "num_beams": "4",
    }
    recipe = load_recipe("book-covers", overrides)
    assert (recipe.training["max_steps"], recipe.training["learning_rate"], recipe.data) == (10, 3e-5, "2024")
    assert (recipe.config["use_pointer"], recipe.config["text_config"]["d_model"]) == (False, 32)
    assert recipe.config["use_layout"] and recipe.generation == {"num_beams": 4}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_step: 3", "Did you mean 'max_steps'"),
        ("training:\n  max_steps: ten", "max_steps is 'ten'"),
        ("a: !!python/object/apply:print [1]", "not valid YAML"),
        ("learning_rate: -1", "greater than or equal to 0"),
        ("min_score: 50", "less than or equal to 1"),
        ("num_beams: 0", "greater than or equal to 1"),
        ("batch_size: 0", "greater than or equal to 1"),
        ("learning_rate: .nan", "finite"),
        ("max_steps: 2.500", "Write 2500"),
        ("training: {warmup_steps: 1.000}", "Write 1000"),
        ("max_steps: true", "is a number"),
        ("max_steps: 0", "no limit"),
        ("max_steps: 1:30", "valid integer"),
        ("aggregate: worst", "'best' or 'mean'"),
        ("max_steps: 1\ntraining: {max_steps: 2}", "given twice"),
        ("extends: mine.yaml", "cannot extend itself"),
    ],
)
def test_a_faulty_recipe_is_refused(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        load_recipe(str(tmp_path / "mine.yaml"))


def test_the_devices_batch_and_accumulation_follow_from_the_global_batch():
    assert [split_batch(*case) for case in [(32, 1, 32), (32, 8, 32), (32, 2, 6), (14, 2, 4)]] == [
        (32, 1),
        (4, 1),
        (4, 4),
        (1, 7),
    ]
    with pytest.raises(InputError, match="multiple of 3"):
        split_batch(32, 3, 32)


def test_an_override_is_not_overruled_by_the_recipe():
    recipe = load_recipe(
        "finetune", {"num_train_epochs": "2", "backbone": "t5", "eval_steps": "null", "eval_strategy": "no"}
    )
    assert not {"max_steps", "eval_steps"} & recipe.training.keys()
    assert (recipe.model, recipe.backbone, recipe.training["eval_strategy"]) == (None, "t5", "no")
