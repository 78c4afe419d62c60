"""Reading corpora."""

import gzip
from pathlib import Path

import pytest

from referent_training import corpus

LINE = '{"id": "a", "lang": "ko", "text": "그는 웃었다."}'


def test_files_are_found_by_split_and_read_however_saved(tmp_path: Path) -> None:
    (tmp_path / "ko").mkdir()
    (tmp_path / "ko/news.train.jsonl").write_bytes(f"\ufeff{LINE}\r\n\r\n".encode())
    (tmp_path / "ko/tales.train.jsonl.gz").write_bytes(gzip.compress(LINE.encode()))
    (tmp_path / "ko/tales.test.jsonl").write_text(LINE)
    found = corpus.files(tmp_path, "train")
    texts = {name: [document["text"] for document in corpus.read(path)] for name, path in found.items()}
    assert texts == {"ko/news": ["그는 웃었다."], "ko/tales": ["그는 웃었다."]}


@pytest.mark.parametrize("line", ["{", "[]", '{"lang": "fr", "text": "Il pleut."}', '{"lang": "en"}'])
def test_a_malformed_line_is_named(tmp_path: Path, line: str) -> None:
    path = tmp_path / "bad.jsonl"
    path.write_text(f"{LINE}\n{line}\n")
    with pytest.raises(corpus.CorpusError, match=r"bad\.jsonl:2: "):
        list(corpus.read(path))
