"""What the window's keys and buttons do. `keys.BINDINGS` names these functions."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Literal

import pygame

from sandbox.core.params import Spec
from sandbox.core.seeds import fresh_seed
from sandbox.core.source import PASTED, Source
from sandbox.formats.files import typed_value
from sandbox.ui import sliders
from sandbox.ui.app import App
from sandbox.ui.screen import TEXT_SIZES
from sandbox.ui.seedband import SeedBand
from sandbox.ui.session import Session
from sandbox.ui.textfield import TextField


def on_scene(command: Callable[[App, Session], None]) -> Callable[[App], None]:
    """A command for the scene on screen. It uncovers the scene, and does nothing in the gallery."""

    @wraps(command)
    def guarded(app: App) -> None:
        if app.screen.session and app.screen.overlay != "gallery":
            app.screen.overlay = None
            command(app, app.screen.session)

    return guarded


# Time


@on_scene
def pause(app: App, session: Session) -> None:
    if (
        session.done
        and session.at_rest
        and session.view.stage is None
        and session.view.moves is None
    ):
        app.say("The run has ended. R plays it again, N with a new seed, and ← steps back.")
    else:
        session.toggle_pause()


@on_scene
def forward(app: App, session: Session) -> None:
    session.move(1)


@on_scene
def back(app: App, session: Session) -> None:
    session.move(-1)


def advance(app: App) -> None:
    if not app.presenter:
        forward(app)
    elif app.screen.overlay:
        uncover(app)
    elif not app.presenter.advance():
        app.say("That was the last cue.")


def retreat(app: App) -> None:
    if not app.presenter:
        back(app)
    elif app.screen.overlay:
        uncover(app)
    else:
        app.presenter.retreat()


@on_scene
def faster(app: App, session: Session) -> None:
    session.clock.shift(1)


@on_scene
def slower(app: App, session: Session) -> None:
    session.clock.shift(-1)


# The run


@on_scene
def reset(app: App, session: Session) -> None:
    session.reset()


@on_scene
def new_seed(app: App, session: Session) -> None:
    while (seed := fresh_seed()) == session.timeline.run.seed:
        pass
    session.reset(seed)


@on_scene
def next_preset(app: App, session: Session) -> None:
    _shift_preset(app, session, 1)


@on_scene
def previous_preset(app: App, session: Session) -> None:
    _shift_preset(app, session, -1)


def _shift_preset(app: App, session: Session, by: int) -> None:
    names = list(session.scene.all_presets())
    name = names[(names.index(session.preset) + by) % len(names)]
    session.use_preset(name)
    app.say(f"{name}: {session.scene.preset(name).help}")


@on_scene
def undo(app: App, session: Session) -> None:
    if not session.undo():
        app.say("There is nothing to undo.")


@on_scene
def paste(app: App, session: Session) -> None:
    if not (text := pygame.scrap.get_text()):
        app.say("There is no text on the clipboard.")
    elif session.begun:
        source = Source(PASTED, text.encode("utf-8", "replace"))
        app.respond(session, session.scene.paste(source, session.timeline.moment(), session.view))


# The panel


@on_scene
def up(app: App, session: Session) -> None:
    _move_cursor(app, session, -1)


@on_scene
def down(app: App, session: Session) -> None:
    _move_cursor(app, session, 1)


def _move_cursor(app: App, session: Session, by: int) -> None:
    names, screen = [spec.name for spec in session.timeline.params.relevant()], app.screen
    place = names.index(screen.cursor) + by if screen.cursor in names else min(by, 0)
    screen.cursor, screen.clean = names[place % len(names)], False


def _chosen(app: App, session: Session) -> Spec:
    specs: list[Spec] = session.timeline.params.relevant()
    spec = next((spec for spec in specs if spec.name == app.screen.cursor), specs[0])
    app.screen.cursor = spec.name
    return spec


@on_scene
def increase(app: App, session: Session) -> None:
    _nudge(app, session, 1)


@on_scene
def decrease(app: App, session: Session) -> None:
    _nudge(app, session, -1)


def _nudge(app: App, session: Session, by: int) -> None:
    spec, params = _chosen(app, session), session.timeline.params
    options = session.scene.suggestions(spec.name, params)
    session.change(spec.name, sliders.nudged(spec, getattr(params, spec.name), by, options))


@on_scene
def enter(app: App, session: Session) -> None:
    spec = _chosen(app, session)
    text = " ".join(spec.typed(getattr(session.timeline.params, spec.name)).splitlines())
    app.screen.typing = TextField(spec, text, len(text))


def commit(session: Session, field: TextField) -> None:
    session.change(field.spec.name, typed_value(field.spec, field.text))


# The scene's other faces


@on_scene
def explain(app: App, session: Session) -> None:
    if not session.scene.explanation:
        app.say(f"{session.scene.title} has no stages to explain. I opens its notes.")
    elif session.view.stage is not None:
        session.view = replace(session.view, stage=None)
    elif session.step and not session.stages():
        app.say("There is nothing to explain at this step.")
    else:
        session.explain(0)


@on_scene
def game(app: App, session: Session) -> None:
    if not session.scene.game:
        playable = " and ".join(scene.title for scene in app.scenes.values() if scene.game)
        app.say(f"{session.scene.title} has no game. {playable} do.")
    else:
        session.toggle_game()


@on_scene
def compare(app: App, session: Session) -> None:
    session.toggle_twin()


@on_scene
def other_twin(app: App, session: Session) -> None:
    session.selected = (session.selected + 1) % len(session.timelines)


@on_scene
def band(app: App, session: Session) -> None:
    if app.band:
        app.stop_band()
    else:
        app.band = SeedBand(session)


# Scenes and sheets


def next_scene(app: App) -> None:
    _shift_scene(app, 1)


def previous_scene(app: App) -> None:
    _shift_scene(app, -1)


def _shift_scene(app: App, by: int) -> None:
    names, session = list(app.scenes), app.screen.session
    place = names.index(session.scene.name) + by if session else min(by, 0)
    app.switch(app.scenes[names[place % len(names)]])


def _toggle(app: App, overlay: Literal["gallery", "help", "notes"]) -> None:
    if app.screen.overlay == overlay:
        uncover(app)
    else:
        app.screen.overlay = overlay


def gallery(app: App) -> None:
    _toggle(app, "gallery")


def help(app: App) -> None:
    _toggle(app, "help")


def notes(app: App) -> None:
    if app.screen.session and app.screen.overlay != "gallery":
        _toggle(app, "notes")


def uncover(app: App) -> None:
    app.screen.overlay = None if app.screen.session else "gallery"


def close(app: App) -> None:
    """One layer at a time. Clickers send Esc, so a cue's own explanation or game stays."""
    screen, session = app.screen, app.screen.session
    if screen.overlay or not session:
        uncover(app)
    elif session.view.held:
        session.view = replace(session.view, held=None)
    elif not (app.presenter and screen.slide and app.presenter.cue.view in ("explain", "play")):
        session.view = replace(session.view, stage=None, moves=None)
    screen.cursor = ""


# The look


def clean(app: App) -> None:
    app.screen.clean = not app.screen.clean


def theme(app: App) -> None:
    app.screen.theme = "dark" if app.screen.theme == "light" else "light"


def fullscreen(app: App) -> None:
    app.fullscreen = not app.fullscreen


def larger(app: App) -> None:
    app.screen.text_size = next((s for s in TEXT_SIZES if s > app.screen.text_size), TEXT_SIZES[-1])


def smaller(app: App) -> None:
    app.screen.text_size = next(
        (s for s in TEXT_SIZES[::-1] if s < app.screen.text_size), TEXT_SIZES[0]
    )


def blank(app: App) -> None:
    app.screen.blank = not app.screen.blank


# Captures


def video(app: App) -> None:
    if app.captures.recorder:
        app.captures.stop_video(app.screen)
    else:
        app.captures.start_video(app.size, app.screen, app.now)


def still(app: App) -> None:
    app.wants_still = True


@on_scene
def save(app: App, session: Session) -> None:
    app.report(f"Saved {app.captures.save(session)}")


@on_scene
def bookmark(app: App, session: Session) -> None:
    app.report(f"Added a cue to {app.captures.bookmark(app.screen, session)}")


def quit(app: App) -> None:
    app.running = False
