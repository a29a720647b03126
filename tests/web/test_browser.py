"""The site in Chromium, at a phone's size. Skipped without Chromium and Playwright."""

import json
import os
import shutil
import time
from pathlib import Path

import numpy as np
import pytest

from sandbox.core.run import begin
from sandbox.core.timeline import Timeline
from sandbox.formats.recipes import read_recipe
from sandbox.web import site
from sandbox.web.contents import Contents
from sandbox.web.preview import serving
from sandbox.web.runtime import cache_folder
from scenes import SCENES
from tests.support.commands import ROOT
from tests.web.published import unpacked_files

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = [
    pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed"),
    pytest.mark.xdist_group("browser"),  # so that one process publishes and starts the browser
]

WHOLE_SITE = bool(os.environ.get("PAPERBAG_WHOLE_SITE"))
slow = pytest.mark.skipif(not WHOLE_SITE, reason="it takes a minute")

TIMEOUT = 90_000  # milliseconds
STEPS = 6
# It counts the frames that the worker reports, and hands over a saved run without a download.
SPY = """
window.replies = 0;
const plainWorker = Worker;
window.Worker = class extends plainWorker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", (event) => {
      window.replies += 1;
      if (event.data.status) window.lastStatus = event.data;
      if (!(window.takeRun && event.data.download)) return;
      window.takeRun(event.data.download.text);
      window.takeRun = event.data.download = null;
    });
  }
};
"""


@pytest.fixture(scope="module")
def folder(course, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "index.html").write_text("The site is in a folder of this host.")
    with pytest.MonkeyPatch.context() as patch:
        # Drawing the gallery and compiling take longer than all of the quick tests together.
        patch.setattr(Contents, "_thumbnail", lambda *_: None)
        if not WHOLE_SITE:
            patch.setattr(site, "bytecode", lambda *_: None)
        site.write_site(*course, root / "week 3")
    return root / "week 3"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        expect.set_options(timeout=TIMEOUT)
        yield browser
        browser.close()


class Phone:
    def __init__(self, browser, home):
        size = {"width": 390, "height": 844}
        context = browser.new_context(viewport=size, has_touch=True, is_mobile=True)
        context.route(lambda url: not url.startswith(home), self._refuse)
        context.add_init_script(SPY)
        self.home = home
        self.faults = []
        self.page = context.new_page()
        self.page.set_default_timeout(TIMEOUT)
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda line: self._note(line.text))

    def _refuse(self, route):
        self.faults.append(route.request.url)
        route.abort()

    def _note(self, text):
        if "Traceback" in text:
            self.faults.append(text)

    def open(self, fragment):
        self.page.goto(f"{self.home}index.html#{fragment}")
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def drag(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(np.linspace(start, end, 6).tolist()):
            kind = "touchMove" if index else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def saved_run(self):
        self.page.evaluate("saved = null; takeRun = (text) => { saved = text; }; send('save')")
        return self.page.wait_for_function("saved", polling=10).json_value()


@pytest.fixture(scope="module")
def shared_phone(browser, folder):
    with serving(folder.parent) as address:
        yield Phone(browser, address.replace("index.html", "week%203/"))


@pytest.fixture
def phone(shared_phone):
    yield shared_phone
    faults = shared_phone.faults.copy()
    shared_phone.faults.clear()
    assert not faults
    assert shared_phone.page.evaluate("document.documentElement.scrollWidth") <= 390


def replayed(text, scenes=SCENES):
    """The saved run on the desktop, and how its replay there compares."""
    recipe = read_recipe(text, Path("nowhere/run.json"), scenes)
    return recipe, recipe.replay([Timeline(run).seek(recipe.step) for run in recipe.runs])


@slow
def test_every_preset_gives_the_desktops_metrics(phone):
    differing = []
    for name, scene in SCENES.items():
        for preset in scene.all_presets():
            phone.open(f"{name}?cue.preset={preset}&cue.seed=53&cue.step={STEPS}")
            recipe, replay = replayed(phone.saved_run())
            assert recipe.runs == (begin(scene, 53, preset),)
            ended = recipe.step == STEPS or Timeline(recipe.runs[0]).seek(recipe.step).done
            if not ended or replay not in ("exact", "rounding"):
                differing.append((name, preset, recipe.step, replay))
    assert not differing


@slow
def test_every_stage_game_and_source_is_drawn(phone):
    for name, scene in SCENES.items():
        phone.open(f"{name}?cue.step=2&cue.view=source")
        phone.saved_run()
        expect(phone.page.locator("#source code")).to_contain_text("def ")
        moment = Timeline(begin(scene, 0)).seek(2)
        stages = scene.explanation.stages(moment) if scene.explanation else ()
        for stage in range(len(stages)):
            phone.page.evaluate("(stage) => send('stage', stage)", stage)
            assert json.loads(phone.saved_run())["view"]["stage"] == stage
        if scene.game:
            phone.press("Game")
            assert json.loads(phone.saved_run())["view"]["moves"] == []


@slow
def test_the_bytecode_names_no_local_path(folder):
    files = unpacked_files(folder)
    assert "bytecode/packages/scenes/cannon/scene.cpython-314.pyc" in files
    for path in ROOT, folder.parent, cache_folder():
        assert not [name for name, data in files.items() if bytes(path) + b"/" in data]


def test_the_controls_change_the_run_and_the_address_follows(phone):
    phone.open("cannon?seed=53&step=2")
    population = phone.page.get_by_role("textbox", name="Population")
    population.fill("20")
    population.press("Enter")
    phone.page.get_by_role("slider", name="Population").press("ArrowRight")
    expect(population).not_to_have_value("20")
    size = int(population.input_value())
    phone.press("Step forward")
    expect(phone.page).to_have_url(
        f"{phone.home}index.html#cannon?seed=53&step=1&population={size}"
    )
    with phone.page.expect_download() as download:
        phone.press("Save run")
    recipe, replay = replayed(download.value.path().read_text())
    assert (recipe.step, recipe.runs[0].params.population) == (1, size) and size > 20
    assert replay in ("exact", "rounding")


def test_a_late_status_does_not_put_a_fields_old_value_back(phone):
    phone.open("cannon?seed=53&step=3")
    expect(phone.page.locator("#counter")).to_have_text("generation 3")
    late = phone.page.evaluate("lastStatus")
    population = phone.page.get_by_role("textbox", name="Population")
    population.fill("20")
    population.press("Enter")
    deliver = "(field, reply) => { receive(reply); return field.value; }"
    assert population.evaluate(deliver, late) == "20"
    population.fill("0")
    population.press("Enter")
    expect(population).to_have_value("20")  # a value that is refused does go back


def test_a_touch_draws_and_then_nothing_runs_while_paused(phone):
    phone.open("life?preset=gun&step=3")
    expect(phone.page.locator("#counter")).to_have_text("step 3")
    phone.page.locator("#viewport").tap(position={"x": 100, "y": 100})
    recipe, replay = replayed(phone.saved_run())
    assert list(recipe.runs[0].log) == [3] and replay == "exact"
    expect(phone.page.get_by_text("An address cannot hold these changes")).to_be_visible()
    quiet = (
        "new Promise((say) => { const was = replies; setTimeout(() => say(replies == was), 500); })"
    )
    assert any(phone.page.evaluate(quiet) for _ in range(20))


def test_a_drag_draws_but_scrolling_past_two_runs_does_not(phone):
    phone.open("life?preset=gun&step=5")
    phone.saved_run()
    phone.drag((100, 300), (250, 300))
    assert list(replayed(phone.saved_run())[0].runs[0].log) == [5]
    phone.open("cannon?step=1&control=true")
    phone.saved_run()
    phone.drag((200, 330), (200, 130))
    assert phone.page.evaluate("scrollY") > 0
    assert not replayed(phone.saved_run())[0].runs[0].log


def test_a_button_zooms_since_a_phone_has_no_wheel(phone):
    phone.open("life?preset=gun&step=4")
    phone.press("Zoom in")
    near = replayed(phone.saved_run())[0].view.camera
    phone.press("Zoom out")
    assert replayed(phone.saved_run())[0].view.camera.width > near.width


def test_explain_the_source_the_control_and_the_game_open(phone):
    phone.open("nim?step=2")
    phone.press("Explain")
    phone.press("Select")
    phone.press("Source")
    expect(phone.page.locator("#source .lit").first).to_contain_text("# Select")
    phone.press("Game")
    assert replayed(phone.saved_run())[0].view.moves == ()
    phone.press("Control")
    recipe, _ = replayed(phone.saved_run())
    assert recipe.runs[1] == recipe.runs[0].controlled()


def test_a_games_keys_win_over_the_pages(phone):
    phone.open("pole?step=2&view=play")
    expect(phone.page.locator("#narration")).to_contain_text("champion")
    phone.page.keyboard.press("ArrowRight")
    recipe, _ = replayed(phone.saved_run())
    assert recipe.step == 2 and recipe.view.moves


def test_a_question_is_answered_before_its_answer_and_its_run(phone):
    phone.open("1")
    expect(phone.page.get_by_role("heading", name="Genes </script><img src=x>")).to_be_visible()
    phone.page.get_by_role("link", name="Next slide").click()
    expect(phone.page.locator("#counter")).to_have_text("generation 0")
    expect(phone.page.get_by_text("The right side does.")).to_be_hidden()
    phone.press("Left")
    expect(phone.page.get_by_text("That is not right. The answer is: Right")).to_be_visible()
    expect(phone.page.locator("#counter")).to_have_text("generation 1")


@pytest.mark.parametrize("number", [3, 4])
def test_a_cue_with_a_table_or_a_scene_file_saves_a_run_that_opens(phone, course, number):
    lecture, scenes = course
    phone.open(number)
    phone.press("Step forward")
    text = phone.saved_run()
    recipe, replay = replayed(text, scenes)
    assert recipe.scene is lecture.cues[number - 1].recipe.scene
    assert json.loads(text)["step"] == 1 and replay in ("exact", "rounding")


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("solution.py", "no scene or slide"),
        ("99", "no scene or slide"),
        ("cannon?population=0", "population must be"),
        ("tree?file=../cues/2.json", "published file"),
        ("cannon?run=x.json", "cannot open a saved run"),
        ("cannon?title=" + "x" * 9000, "longer than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_address_gets_a_message_and_the_page_goes_on(phone, fragment, message):
    phone.open(fragment)
    expect(phone.page.get_by_role("alert")).to_contain_text(message)
    phone.open("tree?file=pets.csv&step=1")
    assert replayed(phone.saved_run())[0].runs[0].params.file.name == "pets.csv"


def test_the_large_files_are_stored_for_the_next_visit(phone):
    phone.open("cannon?step=1")
    phone.saved_run()
    is_stored = "async (name) => Boolean(await caches.match('/paperbag/' + name))"
    files = phone.page.evaluate("contents.engine.files")
    assert "numpy" in files
    assert all(phone.page.evaluate(is_stored, file["name"]) for file in files.values())


def test_from_a_disk_it_shows_pictures_and_says_why(browser, folder):
    phone = Phone(browser, f"{folder.as_uri()}/")
    phone.open("2")
    expect(phone.page.get_by_role("alert")).to_contain_text("from a file on a disk")
    phone.press("Right")
    expect(phone.page.get_by_text("The right side does.")).to_be_visible()
    phone.page.wait_for_function("document.querySelector('#poster img').naturalWidth > 0")
    assert not phone.faults


def test_a_page_that_the_browser_kept_gives_way_to_a_newly_published_one(browser, folder, tmp_path):
    def publish(version, age):
        page = (folder / "index.html").read_text().replace('version="', f'version="{version}', 1)
        (tmp_path / "index.html").write_text(page.replace("<title>", f"<title>{version} "))
        os.utime(tmp_path / "index.html", (time.time() - age,) * 2)

    publish("old", age=10**7)  # a browser trusts its copy for a tenth of the file's age
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(address, wait_until="networkidle")
        publish("new", age=0)
        page.goto("about:blank")
        page.goto(address, wait_until="commit")
        expect(page).to_have_title("new Week 3 <b>")
