"""Setting a run up for the camera: its twin, and which of its faces is shown."""

from collections.abc import Mapping
from dataclasses import replace

from sandbox.core.errors import InputError, unknown
from sandbox.core.recipe import Recipe
from sandbox.core.scene import Say
from sandbox.core.view import View
from sandbox.player.session import Session


def compared(recipe: Recipe, values: Mapping[str, object]) -> Recipe:
    """Beside a twin that has these values throughout."""
    run = recipe.runs[0]
    twin = run.holding({**run.params.implied(values), **values})
    if twin == run:
        raise InputError(f"There is nothing to compare: the run has that {', '.join(values)}.")
    return replace(recipe, runs=(run, twin), selected=1, digests=())


def controlled(recipe: Recipe) -> Recipe:
    run = recipe.runs[0]
    control = run.controlled()
    if control is None:
        raise InputError(f"{run.scene.title} has no mechanism to switch off in this setting.")
    if control == run:
        raise InputError("This run is the control already: its mechanism is off.")
    return replace(recipe, runs=(run, control), selected=0, digests=())


def show_second(session: Session) -> None:
    """As X does."""
    if session.view.second:
        return
    response = session.scene.press("x", session.timeline.moment(), session.view)
    effects = response if isinstance(response, tuple) else (response,)
    views = [effect for effect in effects if isinstance(effect, View)]
    if not views:
        said = " ".join(effect.text for effect in effects if isinstance(effect, Say))
        raise InputError(said or f"{session.scene.title} has no second view.")
    session.look(views[-1])


def show_stage(session: Session, stage: str | int | None) -> None:
    """Open the explanation at a stage, given by its name or by the number on its button."""
    if not session.scene.explanation:
        raise InputError(f"{session.scene.title} has no Explain view.")
    session.explain(session.view.stage or 0)
    session.tick(0)
    names = [name.lower() for name in session.stages()]
    if not names:
        where = f"{session.scene.unit} {session.step:,}"
        raise InputError(f"{session.scene.title} has nothing to explain at {where}.")
    if stage is None:
        return
    numbers = [str(number) for number in range(1, len(names) + 1)]
    wanted = str(stage).lower()
    if wanted not in names + numbers:
        raise unknown("stage", stage, names)
    session.explain((names if wanted in names else numbers).index(wanted))
