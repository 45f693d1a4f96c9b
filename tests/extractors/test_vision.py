import numpy as np
import pytest
import torch
from helpers import SHARED, hub_model, needs_shared, save_tiny_detr, write_json
from PIL import Image
from transformers import DetrForObjectDetection, ViTConfig, ViTModel

from viconsformer import InputError
from viconsformer.core.needs import SceneNeeds
from viconsformer.extractors.documents import DocumentReader
from viconsformer.extractors.reader import DEFAULT_EXTRACTORS, extractors_for
from viconsformer.extractors.vision import RegionDetector


def noise(width, height):
    return np.random.default_rng(width).integers(0, 256, (height, width, 3), dtype=np.uint8)


@torch.no_grad()
def test_a_grid_is_the_encoders_patches_row_by_row(tmp_path):
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    stock = ViTModel(ViTConfig(image_size=32, patch_size=16, **sizes)).eval()
    stock.save_pretrained(tmp_path)
    write_json(tmp_path / "preprocessor_config.json", {"image_processor_type": "ViTImageProcessor", "size": 32})
    (scene,) = DocumentReader({"grid": str(tmp_path)})([noise(32, 32)])
    pixels = torch.from_numpy(noise(32, 32)).permute(2, 0, 1)[None] / 127.5 - 1
    np.testing.assert_allclose(scene.grid.features, stock(pixels).last_hidden_state[0, 1:], atol=1e-5)
    assert scene.grid.boxes[1].tolist() == [0.5, 0, 1, 0.5]


def test_regions_do_not_depend_on_the_batch(tmp_path):
    save_tiny_detr(tmp_path)
    pictures = [noise(40, 30), noise(30, 40), noise(80, 60), noise(3000, 1)]
    together = DocumentReader({"regions": str(tmp_path)})(pictures)
    for picture, scene in zip(pictures, together, strict=True):
        (alone,) = DocumentReader({"regions": str(tmp_path)})([picture])
        assert len(scene.regions) == 3
        np.testing.assert_allclose(np.sort(scene.regions.features, 0), np.sort(alone.regions.features, 0), atol=1e-4)


@torch.no_grad()
def test_the_detector_gives_stock_detrs_features_one_picture_at_a_time(tmp_path):
    save_tiny_detr(tmp_path)
    stock = DetrForObjectDetection.from_pretrained(tmp_path)
    for statistics in stock.model.backbone.buffers():  # those of the frozen batch norms
        statistics.uniform_(0.5, 1.5)
    stock.save_pretrained(tmp_path)
    detector, pixels, seen = RegionDetector(str(tmp_path)), torch.randn(3, 3, 64, 96), []
    detector.model.model.backbone.register_forward_hook(lambda _, args, maps: seen.append(maps[-1][0]))
    detector(list(pixels))
    ((expected, _),) = stock.model.backbone(pixels, torch.ones(3, 64, 96))
    assert len(seen) == 3
    torch.testing.assert_close(torch.cat(seen), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.slow
@needs_shared
def test_detr_finds_the_objects_of_a_real_photo_without_timm():
    photo = Image.open(min((SHARED / "street-photos/images").iterdir()))
    (scene,) = DocumentReader({"regions": hub_model(DEFAULT_EXTRACTORS["regions"])})([photo])
    assert {"motorcycle", "car", "person"} <= set(scene.regions.labels)


def test_only_features_tie_a_model_to_its_extractor():
    theirs = {"text": "swintextspotter", "regions": "vinvl"}
    chosen = extractors_for(SceneNeeds(use_region_labels=True, extractors=theirs))
    assert chosen == {part: DEFAULT_EXTRACTORS[part] for part in theirs}
    with pytest.raises(InputError, match="vinvl"):
        extractors_for(SceneNeeds(region_feature_size=2048, extractors=theirs))
    mine = SceneNeeds(text=False, region_feature_size=8, use_grid=True, extractors={"grid": "my/vit"})
    assert extractors_for(mine) == {"grid": "my/vit"}
