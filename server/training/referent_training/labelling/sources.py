"""The raw training texts that passages are cut from."""

from pathlib import Path

from ..corpus import Document, files, read
from .passage import LabelError, Place, fingerprint


class Sources:
    """Reads each `LANG/raw-NAME.train` corpus of a folder once, and can reach no other."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = {name: path for name, path in files(folder, "train").items() if "/raw-" in name}
        self._read: dict[str, dict[str, Document]] = {}

    def documents(self, corpus: str) -> dict[str, Document]:
        """The corpus's documents by id."""
        if corpus not in self.paths:
            raise LabelError(f"{self.folder} has no raw training corpus named {corpus}")
        if corpus not in self._read:
            self._read[corpus] = {document["id"]: document for document in read(self.paths[corpus])}
        return self._read[corpus]

    def text(self, place: Place) -> str:
        document = self.documents(place.corpus).get(place.document)
        text = document["text"][place.start : place.end] if document else ""
        if fingerprint(text) != place.sha256:
            raise LabelError(
                f"{place.corpus} has changed: {place.document} no longer has the labelled "
                f"passage at {place.start}..{place.end}"
            )
        return text
