"""A download to check, and proof that nothing of it is left behind."""

import tempfile
from zipfile import ZipFile

import pytest

from tests.marker.submissions.files import zipped


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.fixture
def download(tmp_path):
    def write(files, *, unpacked=False):
        (path := tmp_path / "download.zip").write_bytes(zipped(files))
        if unpacked:
            with ZipFile(path) as archive:
                archive.extractall(path := tmp_path / "download")
        return path

    return write
