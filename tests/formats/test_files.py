import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.files import decode, read_source, writing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    for head in "", "ñandú,año", "€5 – “x”", "#C ö":
        text = f"{head}\n" + "1,2,3\n" * 500
        assert decode(Source("a.csv", text.replace("\n", newline).encode(encoding))) == text


def test_an_oversize_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(100 << 20)
    with pytest.raises(InputError, match=r"huge\.csv.*64 MB"):
        read_source(path)


@pytest.mark.parametrize("stream", [False, True])
def test_work_that_stops_short_leaves_the_old_file_and_keeps_only_a_stream(tmp_path, stream):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), writing(path, force=True, stream=stream) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and draft.exists() == stream


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), max_size=4))
def test_short_utf_8_is_never_taken_for_anything_else(text):
    assert decode(Source("a.csv", text.encode())) == text


@pytest.mark.parametrize(("encoding", "cause"), [("ascii", "not in the"), ("zip", "no encoding")])
def test_a_named_encoding_must_fit(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(Source("a.csv", "é".encode()), encoding=encoding)


def test_a_file_that_another_program_holds_is_named_and_the_results_are_kept(tmp_path, monkeypatch):
    def refuse(draft, final):
        raise PermissionError(13, "Access is denied", str(draft))

    if sys.platform != "win32":  # where holding it is enough
        monkeypatch.setattr(Path, "replace", refuse)
    (path := tmp_path / "a.csv").write_text("old")
    with path.open(), pytest.raises(InputError) as refusal, writing(path, force=True) as draft:
        draft.write_text("new")
    assert f"Cannot replace {path}" in str(refusal.value) and f"in {draft}" in str(refusal.value)
    assert (path.read_text(), draft.read_text()) == ("old", "new")
