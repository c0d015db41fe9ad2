import errno

import pytest

from karty import KartyError
from karty.core.files import read_text, write_new

TEXTS = [
    "",
    "x=1",
    "# K♠: none\njokers = 2\n",
    "# „7: skip”\n#",
    "# ś\na = 1\n",
    "# ╔═╗║╚╝\nx = 1\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_short_file_is_not_taken_for_another_encoding(tmp_path, encoding):
    for text in TEXTS:
        data = text.encode(encoding, errors="ignore")
        (tmp_path / "file").write_bytes(data)
        assert read_text(tmp_path / "file", "file") == data.decode(encoding)


def test_a_full_disk_leaves_no_file_to_block_the_retry(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail)
        with pytest.raises(KartyError, match=r"record .*new: No space left"):
            write_new(tmp_path / "new", "record", "żółw\n")
    assert not list(tmp_path.iterdir())
    write_new(tmp_path / "new", "record", "żółw\n")
    assert (tmp_path / "new").read_bytes() == "żółw\n".encode()


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    def parts():
        (tmp_path / "new").write_text("theirs")
        yield "ours"

    with pytest.raises(KartyError, match="exists already"):
        write_new(tmp_path / "new", "record", parts())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_a_folder_that_refuses_files_is_tried_only_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr("pathlib.Path.open", refuse)
    with pytest.raises(KartyError, match="Access is denied"):
        write_new(tmp_path / "new", "record", "text")
    assert [path.parent for path in tries] == [tmp_path]
