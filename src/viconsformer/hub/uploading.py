"""Sending a checkpoint's folder to the Hub, in one commit."""

import json
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..utils.logging import get_logger
from ..utils.ranks import is_main_process
from .cards import CARD_NAME, card_for_repository
from .checkpoint_files import (
    GENERATION_CONFIG,
    MODEL_CONFIG,
    PROCESSOR_CONFIG,
    SETTINGS_FILES,
    TOKENIZER_CONFIG,
    is_our_settings,
    is_tokenizer_file,
    is_weights_file,
    list_saved_files,
)
from .names import is_on_hub, public_extractor, public_name

logger = get_logger(__name__)

Files = dict[str, Any]  # by name: a path, or the bytes to send in its place


def _without_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """Leave out where a model was loaded from, and where a tokenizer found its `vocab_file` and the like."""
    clean = {name: value for name, value in settings.items() if not name.endswith(("name_or_path", "_file"))}
    for name, value in clean.items():
        if isinstance(value, dict) and "model_type" in value:  # a backbone's config
            clean[name] = _without_paths(value)
    if (vectors := clean.get("token_vectors")) and not is_on_hub(vectors):
        clean["token_vectors"] = public_name(vectors)
        logger.info(f"{vectors} is not sent. Whoever loads the model needs it in their working folder.")
    extractors = clean.get("needs", {}).get("extractors", {})
    for part, name in extractors.items():
        extractors[part] = public_extractor(name)
    return clean


def _files_to_send(folder: Path) -> Files:
    files: Files = {}
    for path in list_saved_files(folder):
        if path.name in SETTINGS_FILES:
            settings = _without_paths(json.loads(path.read_bytes()))
            files[path.name] = json.dumps(settings, ensure_ascii=False, indent=2).encode()
        else:
            files[path.name] = path
    return files


class _Repository:
    """A repository on the Hub, as it is before the upload."""

    def __init__(self, api: Any, repo_id: str, revision: str | None) -> None:
        self.api = api
        self.id = repo_id
        self.revision = revision
        info = api.model_info(repo_id, revision=revision)
        self.is_private = bool(info.private)
        self.names = [file.rfilename for file in info.siblings or ()]

    def read(self, name: str) -> bytes:
        """Return a file's content, which is empty if the repository lacks it."""
        if name not in self.names:
            return b""
        return Path(self.api.hf_hub_download(self.id, name, revision=self.revision)).read_bytes()


def _stale_files(files: Files, repository: _Repository) -> list[str]:
    """An earlier upload's shards or tokenizer files, which could be loaded in the place of the new ones."""
    stale = []
    if any(map(is_weights_file, files)):
        stale += [name for name in repository.names if is_weights_file(name) or name == GENERATION_CONFIG]
    if TOKENIZER_CONFIG in files:
        stale += filter(is_tokenizer_file, repository.names)
    return [name for name in stale if name not in files]


def _refuse_others_model(repository: _Repository, affected: list[str]) -> None:
    replaced = [name for name in affected if name in repository.names]
    if replaced and not is_our_settings(repository.read(MODEL_CONFIG) or repository.read(PROCESSOR_CONFIG)):
        raise InputError(
            f"{repository.id} holds files that viconsformer did not upload, and this would replace "
            f"{', '.join(replaced)}. Give another name, or first delete them on the Hub."
        )


def _card_to_send(folder: Path, repository: _Repository) -> Files:
    path = folder / CARD_NAME
    if not path.is_file():
        return {}
    card = card_for_repository(path.read_bytes(), repository.read(CARD_NAME), repository.id)
    if card is None:
        logger.info(
            f"The card of {repository.id} is kept, since somebody wrote or edited it. It may not describe this model. "
            f"To get the generated one, delete {CARD_NAME} on the Hub and push again."
        )
        return {}
    return {CARD_NAME: card}


def _announce(files: Files, repository: _Repository) -> None:
    visibility = "private" if repository.is_private else "public"
    logger.info(f"Sending to {repository.id}, which is {visibility}: {', '.join(files)}.")
    settings: dict[str, Any] = {}
    for name in (MODEL_CONFIG, PROCESSOR_CONFIG):
        settings |= json.loads(files.get(name, "{}"))
    if answers := settings.get("answers") or settings.get("id2label"):
        logger.info(
            f"They hold all {len(answers)} distinct answers of the training data, which are the model's labels."
        )
    if TOKENIZER_CONFIG in files:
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
    """Upload what `from_pretrained` reads in a folder, and the card, without local paths.

    Args:
        folder: a checkpoint's, or a run's.
        repo_id: such as "my-name/my-model". It is made if it does not exist.
        private: a new repository is private unless this is false. One that exists stays as it is.
        token: by default, the one from `hf auth login` or `HF_TOKEN`.
        commit_message: for the Hub's history.
        revision: the branch to commit to. It is made if it does not exist.
        commit_description: the commit's longer text.
        create_pr: open a pull request in place of committing.

    Returns:
        The `CommitInfo`, or `None` in a process that is not the main one.
    """
    from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

    if not is_main_process():
        return None
    files = _files_to_send(folder)
    api = HfApi(token=token)
    try:
        repo_id = api.create_repo(repo_id, private=private is not False, exist_ok=True).repo_id
        if revision and not revision.startswith("refs/pr"):
            api.create_branch(repo_id, branch=revision, exist_ok=True)
        repository = _Repository(api, repo_id, revision)
        if private and not repository.is_private:
            raise InputError(f"{repo_id} exists and is public. Make it private on the Hub, or give another name.")
        stale = _stale_files(files, repository)
        if not create_pr:
            _refuse_others_model(repository, [*files, *stale])
        files |= _card_to_send(folder, repository)
        _announce(files, repository)
        operations: list[Any] = [CommitOperationAdd(name, content) for name, content in files.items()]
        operations += [CommitOperationDelete(name) for name in stale]
        return api.create_commit(
            repo_id,
            operations,
            commit_message=commit_message or "Upload with viconsformer",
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
