"""Where pretrained models come from: a folder that the operator names, or the model hub."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from memory.kit.errors import Refused


class ModelUnavailable(Refused):
    pass


@dataclass(frozen=True)
class ModelFiles:
    cache: Path
    """Holds what is derived from models, such as converted weights. Nothing in it is about a customer."""

    folder: Path | None = None
    """Holds `<owner>/<model>/<file>`. When it is set, nothing is downloaded."""

    def fetch(self, model: str, files: Sequence[str]) -> list[Path]:
        """Return the local path of each file, downloading with progress those that are missing."""
        return [self._from_folder(self.folder, model, f) if self.folder else self._from_hub(model, f) for f in files]

    def derived(self, kind: str, model: str, make: Callable[[Path], None]) -> Path:
        """Return the cache's folder for this form of a model. On first use, `make` fills an empty one."""
        folder = self.cache / kind / model.replace("/", "--")
        if folder.is_dir():
            return folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            # The folder appears whole or not at all, so an interrupted or concurrent start leaves nothing half written.
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch, "model")
                draft.mkdir()
                make(draft)
                draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():
                raise ModelUnavailable(
                    f"Could not write {folder} ({error.strerror}). "
                    "Set TELLONCE_CACHE_DIR to a folder that can be written."
                ) from error
        return folder

    @staticmethod
    def _from_folder(folder: Path, model: str, file: str) -> Path:
        path = folder / model / file
        if not path.is_file():
            raise ModelUnavailable(
                f"{path} is missing. Put it there with `hf download {model} {file} --local-dir {folder / model}`, "
                "or unset TELLONCE_MODELS_DIR to have models downloaded."
            )
        return path

    @staticmethod
    def _from_hub(model: str, file: str) -> Path:
        # A cached file is used without asking the hub, so that a restart needs no network.
        if isinstance(cached := try_to_load_from_cache(model, file), str):
            return Path(cached)
        try:
            return Path(hf_hub_download(model, file))
        except Exception as error:
            raise ModelUnavailable(
                f"Could not download {file} of the model {model} ({type(error).__name__}). Check the name and the "
                f"network, then try again. Or run `hf download {model} {file} --local-dir DIR/{model}` on another "
                "machine, copy DIR here and set TELLONCE_MODELS_DIR=DIR."
            ) from error
