import errno
import io
import sys

import pytest

from sandbox.cli import main
from tests.support.walk import WITH_WALK


def test_redirected_output_keeps_every_sign(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main.dispatch(["simulate", "a→b"], WITH_WALK) == 2
    sys.stderr.flush()
    assert "a→b" in sys.stderr.buffer.getvalue().decode("utf-8")


@pytest.mark.parametrize(("windows", "status"), [(True, 0), (False, 2)])
def test_a_closed_pipe_on_windows_is_no_error(windows, status, monkeypatch, capsys):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(main, "WINDOWS", windows)
    with Closed(io.FileIO("out", "w")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main.dispatch(["list"], WITH_WALK) == status
    assert ("Invalid argument" in capsys.readouterr().err) != windows
