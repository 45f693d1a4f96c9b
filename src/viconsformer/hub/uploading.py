"""Sending a checkpoint's folder to the Hub, in one commit."""

import json
import re
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..utils.logging import get_logger
from ..utils.ranks import is_main_process
from .cards import CARD_NAME, for_repository, is_edited, is_local, is_on_hub, public_name
from .stub import STUB_NAME

logger = get_logger(__name__)

_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors(\.index\.json)?")
_SETTINGS = ("config.json", "generation_config.json", "processor_config.json", "tokenizer_config.json")
_PATH_FIELDS = {"_name_or_path", "name_or_path", "tokenizer_file", "vocab_file"}


def _without_paths(settings: dict[str, Any]) -> dict[str, Any]:
    clean = {name: value for name, value in settings.items() if name not in _PATH_FIELDS}
    if "text_config" in clean:
        clean["text_config"] = _without_paths(clean["text_config"])
    if (vectors := clean.get("token_vectors")) and not is_on_hub(vectors):
        clean["token_vectors"] = public_name(vectors)
        logger.info(f"{vectors} is not sent. Whoever loads the model needs it in their working folder.")
    extractors = clean.get("needs", {}).get("extractors", {})
    for part, name in extractors.items():
        extractors[part] = "" if is_local(name) else name
    return clean


def _files(folder: Path) -> dict[str, Any]:
    """What `from_pretrained` reads, and the card. A run's other files hold its data, paths and optimiser."""
    files: dict[str, Any] = {}
    for path in sorted(folder.iterdir()):
        if path.name in _SETTINGS:
            settings = _without_paths(json.loads(path.read_bytes()))
            files[path.name] = json.dumps(settings, ensure_ascii=False, indent=2).encode()
        elif _WEIGHTS.fullmatch(path.name) or path.name in ("tokenizer.json", STUB_NAME, CARD_NAME):
            files[path.name] = path
    return files


def _announce(files: dict[str, Any], repository: str, private: bool) -> None:
    logger.info(f"Sending to {repository}, which is {'private' if private else 'public'}: {', '.join(files)}.")
    settings = {name: value for file in _SETTINGS if file in files for name, value in json.loads(files[file]).items()}
    if answers := settings.get("answers") or settings.get("id2label"):
        logger.info(
            f"They hold all {len(answers)} distinct answers of the training data, which are the model's labels."
        )
    if "tokenizer.json" in files:
        logger.info("The tokenizer holds any words that it learnt from the training data.")


def upload(
    folder: Path,
    repo_id: str,
    *,
    private: bool | None = None,
    token: str | bool | None = None,
    commit_message: str | None = None,
    revision: str | None = None,
    commit_description: str | None = None,
    create_pr: bool = False,
) -> Any:
    """Return the `CommitInfo`, or `None` in a process that is not the main one.

    Args:
        private: a new repository is private unless this is false. One that exists stays as it is.
    """
    from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

    if not is_main_process():
        return None
    files, api = _files(folder), HfApi(token=token)
    try:
        repo_id = api.create_repo(repo_id, private=private is not False, exist_ok=True).repo_id
        if revision and not revision.startswith("refs/pr"):
            api.create_branch(repo_id, branch=revision, exist_ok=True)
        repository = api.model_info(repo_id, revision=revision)
        there = [file.rfilename for file in repository.siblings or ()]
        if CARD_NAME in files:
            card = files[CARD_NAME] = for_repository(files[CARD_NAME].read_bytes(), repo_id)
            if CARD_NAME in there and not is_edited(card):
                theirs = Path(api.hf_hub_download(repo_id, CARD_NAME, revision=revision)).read_bytes()
                if is_edited(theirs):
                    del files[CARD_NAME]
        if private and not repository.private:
            raise InputError(f"{repo_id} exists and is public. Make it private on the Hub, or give another name.")
        _announce(files, repo_id, bool(repository.private))
        operations: list[Any] = [CommitOperationAdd(name, content) for name, content in files.items()]
        if any(map(_WEIGHTS.fullmatch, files)):  # or an earlier upload's shards could be loaded in their place
            operations += [
                CommitOperationDelete(name)
                for name in there
                if name not in files and (_WEIGHTS.fullmatch(name) or name == "generation_config.json")
            ]
        message = commit_message or "Upload with viconsformer"
        return api.create_commit(
            repo_id,
            operations,
            commit_message=message,
            commit_description=commit_description,
            revision=revision,
            create_pr=create_pr,
        )
    except InputError:
        raise
    except Exception as error:  # the client's errors share no base class across its releases
        raise InputError(
            f"{repo_id}: the upload failed ({' '.join(str(error).split())}). Nothing is lost. "
            "Check the name, the network and `hf auth login`, and push again."
        ) from error
