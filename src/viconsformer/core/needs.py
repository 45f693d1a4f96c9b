"""Which parts of a scene a model reads."""

from dataclasses import dataclass, field

import numpy as np

from .errors import InputError
from .scene import Regions, Scene

_VINVL_SIZE, _VINVL_GEOMETRY = 2048, 6


def feature_size(features: np.ndarray | None) -> int:
    """The width of `features`, less the geometry values that some VinVL exports append."""
    size = 0 if features is None else features.shape[1]
    return _VINVL_SIZE if size == _VINVL_SIZE + _VINVL_GEOMETRY else size


@dataclass(frozen=True)
class SceneNeeds:
    """The inputs that a model requires. Its processor holds them, passes those on and refuses a scene without them.

    All but `text` and `extractors` are copies of the config's fields of the same names.

    Args:
        text: whether the model reads scene text.
        extractors: for each part of a scene, what made it in training.
    """

    text: bool = True
    scene_feature_size: int = 0
    region_feature_size: int = 0
    use_region_labels: bool = False
    use_region_boxes: bool = False
    use_grid: bool = False
    use_patches: bool = False
    patch_feature_size: int = 0
    extractors: dict[str, str] = field(default_factory=dict)

    @property
    def regions(self) -> bool:
        """Whether the model reads anything of `visual_part`."""
        return bool(self.region_feature_size or self.use_region_labels or self.use_region_boxes)

    @property
    def visual_part(self) -> str:
        """The part of a scene that the model takes as its regions."""
        return "grid" if self.use_grid else "regions"

    @property
    def parts(self) -> dict[str, int]:
        """The parts that the model reads, each with the width of its features."""
        parts = {}
        if self.text:
            parts["text"] = self.scene_feature_size
        if self.regions:
            parts[self.visual_part] = self.region_feature_size
        if self.use_patches:
            parts["grid"] = self.patch_feature_size
        return parts

    def regions_of(self, scene: Scene) -> Regions:
        """Return the `visual_part` of `scene`."""
        return scene.grid if self.use_grid else scene.regions

    def check(self, scene: Scene) -> None:
        """Refuse a scene that lacks something that the model reads. One with no text or no regions is fine."""
        if self.scene_feature_size and scene.texts:
            self._check_features(scene, "text", scene.features, self.scene_feature_size)
        if self.patch_feature_size and len(scene.grid):
            self._check_features(scene, "grid", scene.grid.features, self.patch_feature_size)
        regions = self.regions_of(scene)
        if not len(regions):
            return
        if self.region_feature_size:
            self._check_features(scene, self.visual_part, regions.features, self.region_feature_size)
        for name, needed in (("labels", self.use_region_labels), ("boxes", self.use_region_boxes)):
            if needed and getattr(regions, name) is None:
                raise InputError(f"the model reads {name} of {self.visual_part}, and this scene has none. Add them.")

    def _check_features(self, scene: Scene, part: str, features: np.ndarray | None, size: int) -> None:
        expected, found = self.extractors.get(part), scene.extractors.get(part)
        if feature_size(features) != size or (expected and found and expected != found):
            raise InputError(
                f"the model reads {size} features of {part} from {expected or 'an unnamed extractor'}, but this scene "
                f"has {feature_size(features)} from {found or 'an unnamed extractor'}. "
                "Use the extractor that the model was trained with, or train a model on these scenes."
            )
