"""Whatever is stated last is what is trained."""

import pytest
from transformers import BertConfig, T5Config

from viconsformer import InputError
from viconsformer.training.arguments import training_arguments
from viconsformer.training.recipe import RECIPES, load_recipe
from viconsformer.training.resuming import recipe_text


@pytest.fixture
def write(tmp_path):
    def write_recipe(text, name="mine.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write_recipe


@pytest.fixture
def bert(tmp_path):
    BertConfig().save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


@pytest.mark.parametrize("line", ["num_train_epochs: 3", "training: {num_train_epochs: 3}"])
def test_epochs_overrule_the_steps_of_an_extended_recipe(write, tmp_path, line):
    path = write(f"extends: quickstart\n{line}")
    arguments = training_arguments(load_recipe(path), tmp_path)
    assert (arguments.max_steps, arguments.num_train_epochs) == (-1, 3)
    assert load_recipe(path, {"max_steps": "7"}).training["max_steps"] == 7


def test_the_last_file_wins_whichever_name_it_uses(write):
    write("extends: quickstart\nmax_steps: 5", "parent.yaml")
    assert load_recipe(write("extends: parent.yaml\ntraining: {max_steps: 6}")).training["max_steps"] == 6


def test_a_with_section_gives_way_only_to_a_file_for_its_own_architecture(write):
    assert load_recipe(write("extends: quickstart\narchitecture: m4c\nhidden_size: 32")).config["hidden_size"] == 32
    assert load_recipe(write("extends: vitextvqa\nbackbone: ./mine"), {"architecture": "m4c"}).backbone is None


def test_null_clears_a_section_and_an_empty_one_changes_nothing(write):
    recipe = load_recipe(write("extends: book-covers\naugmentation: null\ntraining:\n  # max_steps: 1\n"))
    assert not recipe.augmentation and recipe.training["max_steps"] == 2500
    assert not load_recipe("book-covers", {"augmentation": "null"}).augmentation


def test_a_recipe_that_was_copied_from_a_web_page_is_read(write):
    recipe = load_recipe(write("extends:\xa0quickstart\ntraining:\n\xa0\xa0max_steps:\xa05"))
    assert recipe.training["max_steps"] == 5


def test_numbers_are_read_as_people_mean_them():
    recipe = load_recipe("quickstart", {"seed": "010", "max_steps": "1e3", "max_grad_norm": "1.000"})
    assert [recipe.training[name] for name in ("seed", "max_steps", "max_grad_norm")] == [10, 1000, 1]


def test_a_setting_is_not_undone_by_an_inherited_one(tmp_path):
    assert training_arguments(load_recipe("vivqa-small", {"eval_steps": "9"}), tmp_path).eval_strategy == "steps"
    warming = training_arguments(load_recipe("vivqa", {"warmup_steps": "9"}), tmp_path)
    assert warming.lr_scheduler_type == "constant_with_warmup"
    with pytest.raises(InputError, match="Give eval_steps"):
        training_arguments(load_recipe("vivqa", {"save_steps": "9"}), tmp_path)


@pytest.mark.parametrize("name", ["quickstart", "vivqa-small"])
def test_label_smoothing_factor_is_the_models_own_field(name):
    recipe = load_recipe(name, {"label_smoothing_factor": "0.3"})
    assert recipe.config["label_smoothing"] == 0.3 and "label_smoothing_factor" not in recipe.training


def test_a_backbone_takes_its_own_fields_and_none_of_the_sizes_for_training_from_scratch(bert, tmp_path):
    recipe = load_recipe("book-covers", {"backbone": bert, "num_hidden_layers": "6", "hidden_dropout_prob": "0.2"})
    assert recipe.config["text_config"] == {"dropout_rate": 0, "num_hidden_layers": 6, "hidden_dropout_prob": 0.2}
    T5Config().save_pretrained(tmp_path / "t5")
    t5 = {"backbone": str(tmp_path / "t5")}
    assert load_recipe("book-covers", t5).config["text_config"] == {"dropout_rate": 0}
    assert load_recipe("book-covers-flan", {"backbone": "null"}).config["text_config"]["d_model"] == 128
    with pytest.raises(InputError, match="has its own"):
        load_recipe("book-covers", t5 | {"d_model": "64"})


def test_pat_needs_no_word_vectors_with_an_encoder(bert):
    recipe = load_recipe("vivqa", {"backbone": bert, "num_hidden_layers": "2", "text_config.num_hidden_layers": "6"})
    assert recipe.config == {"num_hidden_layers": 2, "text_config": {"num_hidden_layers": 6}}
    assert recipe.word_vectors is None and not recipe.is_generative
    assert load_recipe("vivqa", {"token_vectors": bert}).word_vectors is None
    with pytest.raises(InputError, match="not both"):
        load_recipe("vivqa", {"backbone": bert, "word_vectors": "mine.vec"})
    with pytest.raises(InputError, match="not both"):
        load_recipe("vivqa", {"backbone": bert, "model": "starter-pat"})


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.yaml") if "flan" not in path.stem))
def test_a_resolved_recipe_loads_as_itself(write, name):
    recipe = load_recipe(name, {"max_steps": "3", "max_grad_norm": "1.125"})
    assert load_recipe(write(recipe_text(recipe))) == recipe


def test_a_recipe_that_trims_its_backbone_can_go_on_from_a_checkpoint(tmp_path):
    (tmp_path / "r.yaml").write_text("backbone: some/t5\ntrim_vocabulary: true\n")
    recipe = load_recipe(str(tmp_path / "r.yaml"), {"model": "starter"})
    assert (recipe.model, recipe.backbone, recipe.trim_vocabulary) == ("starter", None, False)
