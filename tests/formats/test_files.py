import pytest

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
