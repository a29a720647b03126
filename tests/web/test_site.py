"""What publishing writes. Pyodide is replaced by a few bytes, so these need no network."""

import csv
import gzip
import hashlib
import io
import json
import urllib.request
import zipfile

import numpy as np
import pytest
from PIL import Image

from sandbox.batch.trial import Band
from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.states import digest
from sandbox.core.timeline import Timeline
from sandbox.devices.pixels import Pixels
from sandbox.formats.lectures import read_lecture
from sandbox.formats.manifest import MANIFEST
from sandbox.formats.tables import Options, read_sheet
from sandbox.paint.page import Page
from sandbox.paint.qr import draw_qr, qr_modules
from sandbox.paint.theme import THEMES
from sandbox.player.frame import Bands
from sandbox.player.site_links import site_address
from sandbox.web import folder, runtime, site
from sandbox.web.archives import pack
from sandbox.web.bundle import lecture_archive
from sandbox.web.contents import Contents
from sandbox.web.engine import Engine
from sandbox.web.folder import replace_site
from sandbox.web.preview import serving
from sandbox.web.published import Published
from sandbox.web.workbooks import without_workbooks
from scenes import SCENES
from tests.support.commands import ROOT
from tests.support.decks import DECKS
from tests.support.tables import require_workbook_reader
from tests.web.published import files_in, unpacked_files

MAGENTA = 255, 0, 255


def test_a_site_holds_what_its_cues_need_and_nothing_private(small_course, tmp_path, monkeypatch):
    empty = gzip.decompress(pack({}))
    files = dict.fromkeys(runtime.PYODIDE | runtime.WHEELS, empty)
    files["pyodide-lock.json"] = b'{"info": {}}'
    monkeypatch.setattr(site, "runtime_files", lambda _: files)
    monkeypatch.setattr(site, "bytecode", lambda *_: None)
    lines = site.write_site(*small_course, tmp_path)
    assert "these files: weasel.py, helper.py, size.txt, pets.csv." in lines[1]
    assert lines[2].endswith("a browser lacks scipy.")
    files = unpacked_files(tmp_path)
    assert {"published/inputs/pets.csv", "published/scenes/weasel.py/helper.py"} <= files.keys()
    assert not [name for name in files if name.endswith((".toml", ".pyc", "solution.py"))]
    for secret in b"for-the-speaker-alone", b"home-of-the-lecturer", b"private-folder":
        assert not [name for name, data in files.items() if secret in data]
    assert b"<b>" not in files["index.html"] and b"<img" not in files["index.html"]


@pytest.mark.parametrize("name", ["hidden", "notes", "notes-half", "annotations"])
def test_a_decks_private_parts_are_in_neither_the_words_nor_the_pictures(name):
    side = "right" if name == "notes-half" else ""
    contents = Contents()
    document = contents.describe(read_lecture(DECKS / f"{name}.pdf", SCENES, notes_side=side), [])
    assert contents.pictures and "SECRET" not in json.dumps(document)
    for data in contents.pictures.values():
        pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int)
        assert (abs(pixels - MAGENTA).max(axis=2) > 40).all()


def test_publishing_again_removes_only_what_publishing_wrote(tmp_path):
    root = tmp_path / "site"
    replace_site(root, "old", {"pictures/old.webp": b"1", "pictures/both.webp": b"2"})
    for path in root / "pictures/mine.png", root / "marks.csv", tmp_path / "outside":
        path.write_text("mine")
    with (root / MANIFEST).open("a") as manifest:
        manifest.write("../outside\nmarks.csv\n")
    replace_site(root, "new", {"pictures/both.webp": b"2"})
    kept = {"index.html", MANIFEST, "pictures/both.webp", "pictures/mine.png", "marks.csv"}
    assert files_in(root).keys() == kept
    assert (root / "index.html").read_text() == "new" and (tmp_path / "outside").exists()


def test_an_interrupted_publish_leaves_the_old_site_whole(tmp_path, monkeypatch):
    def write_then_stop(path, data):
        path.write_bytes(data[:1])
        raise KeyboardInterrupt

    replace_site(tmp_path, "old", {"pictures/old.webp": b"old"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folder, "_write", write_then_stop)
        replace_site(tmp_path, "new", {"pictures/new.webp": b"new"})
    files = files_in(tmp_path)
    assert files["index.html"] == files["pictures/old.webp"] == b"old"
    replace_site(tmp_path, "new", {"pictures/new.webp": b"new"})
    assert files_in(tmp_path / "pictures") == {"new.webp": b"new"}


def test_someone_elses_index_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("my course page")
    with pytest.raises(InputError, match="did not write"):
        replace_site(tmp_path, "new", {})
    assert files_in(tmp_path) == {"index.html": b"my course page"}


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Asks for a runtime of one file, with no npm, from a host that has `served`."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "PYODIDE", {"a.mjs": hashlib.sha256(b"right").hexdigest()})
    monkeypatch.setattr(runtime, "WHEELS", {})
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)

    def fetch(served):
        def urlopen(address, timeout):
            if served is None:
                raise OSError("Network is unreachable")
            return io.BytesIO(served)

        monkeypatch.setattr(runtime.urllib.request, "urlopen", urlopen)
        return runtime.runtime_files(print)

    return fetch


def test_the_runtime_is_checked_and_then_needs_no_network(fetch):
    with pytest.raises(InputError, match="Connect to the internet"):
        fetch(None)
    with pytest.raises(InputError, match="not the expected file"):
        fetch(b"wrong")
    assert fetch(b"right") == fetch(None) == {"a.mjs": b"right"}
    (runtime.cache_folder() / "a.mjs").write_bytes(b"damaged")
    assert fetch(b"right") == {"a.mjs": b"right"}


def test_the_preview_serves_the_folder_on_loopback(tmp_path):
    with pytest.raises(InputError, match="no site"), serving(tmp_path):
        pass
    replace_site(tmp_path, "page", {})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving(tmp_path) as address, direct.open(address) as response:
        assert address.startswith("http://127.0.0.1:") and response.read() == b"page"


@pytest.mark.parametrize("end", ["week3", "week3/", "week3/#nim"])
def test_an_address_names_the_folder_and_then_the_cue(end):
    assert site_address(f"https://example.org/{end}", 4) == "https://example.org/week3/#4"


def test_a_qr_code_is_drawn_upright_and_black_on_white_in_the_dark_theme():
    modules = qr_modules("https://example.org/#4")
    device = Pixels.blank((3 * len(modules),) * 2)
    page = Page.on(device, THEMES["dark"], 1)
    draw_qr(page, page.box, "https://example.org/#4")
    assert np.array_equal(device.array()[1::3, 1::3, 0], 255 * (1 - modules))
    assert modules[4, 4:11].all() and not modules[:4].any()  # a corner's square, and the border
    with pytest.raises(InputError, match="too long"):
        qr_modules("x" * 900)


@pytest.fixture
def book():
    """Its first sheet, Key, is hidden."""
    require_workbook_reader()
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(ROOT / "tests/books/sheets.xlsx") as book,
        zipfile.ZipFile(packed, "w") as copy,
    ):
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(b'state="visible"', b'state="hidden"', 1))
    return Source("marks.xlsx", packed.getvalue())


def test_a_whole_workbook_with_a_hidden_sheet_is_not_published(book):
    with pytest.raises(InputError, match="hidden sheet 'Key'"):
        lecture_archive([], [], [book], {})


def test_only_the_table_that_a_cue_uses_is_taken_from_a_workbook(book, tmp_path):
    (tmp_path / book.name).write_bytes(book.data)
    (tmp_path / "talk.toml").write_text(
        'format = 3\n[[cue]]\nscene = "tree"\nparams.file = "marks.xlsx"'
    )
    [cue] = read_lecture(tmp_path / "talk.toml", SCENES).cues
    [before], [after] = cue.recipe.runs, without_workbooks(cue).recipe.runs
    sheet = read_sheet(book, Options(sheet=before.params.sheet))
    header, *rows = csv.reader(after.params.file.data.decode().splitlines())
    assert (after.params.file.name, header, len(rows)) == (
        "marks.csv",
        sheet.names,
        len(sheet.body),
    )
    assert digest(Timeline(after).seek(99).state) == digest(Timeline(before).seek(99).state)


def test_no_node_or_a_failing_one_only_leaves_out_the_bytecode(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    runtime.cache_folder().mkdir(parents=True)
    for node in None, str(tmp_path / "missing"):
        monkeypatch.setattr(runtime.shutil, "which", lambda _, node=node: node)
        assert runtime.bytecode({}, "bytecode-1", print) is None
    assert not files_in(tmp_path)


def test_a_cues_average_is_shown_until_its_run_is_changed(course, tmp_path):
    def status(*requests):
        return json.loads(engine.frame(json.dumps(requests), 0)[0])["status"]

    band = Band(*np.array([[0, 1], [0.2, 0.5], [0.1, np.nan], [0.3, 0.6]]))
    packed = lecture_archive(course[0].cues[:2], [], [], {2: Bands((band,), 20)})
    zipfile.ZipFile(io.BytesIO(gzip.decompress(packed))).extractall(tmp_path)
    [read] = Published(tmp_path / "published", SCENES).bands(2).bands
    assert np.array_equal(read, band, equal_nan=True)
    engine = Engine(SCENES, tmp_path / "published", lambda *_: 10)
    assert status(["open", 1, "2", False])["narration"].startswith("Seed 0: ")
    assert not status(["type", "population", "30"])["narration"].startswith("Seed")
