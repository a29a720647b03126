"""Carries out changes to the run on screen, and keeps those made by hand as drafts."""

from sandbox.core.actions import Action, Change, Edit
from sandbox.core.recipe import Recipe
from sandbox.core.scene import Export, Message, Response
from sandbox.core.source import Source
from sandbox.core.view import View
from sandbox.player.drafts import Drafts
from sandbox.player.frontend import Frontend
from sandbox.player.loading import LoadingTask
from sandbox.player.messages import Messages
from sandbox.player.session import Session


class Editor:
    def __init__(
        self, messages: Messages, loading: LoadingTask, drafts: Drafts | None, frontend: Frontend
    ) -> None:
        self._frontend = frontend
        self._messages = messages
        self._loading = loading
        self._drafts = drafts

    def respond(self, session: Session, response: Response) -> None:
        """Carry out what a scene asks for."""
        for effect in response if isinstance(response, tuple) else [response]:
            match effect:
                case View():
                    acts = effect.choices != session.view.choices  # as by putting the robot down
                    session.look(effect)
                    if acts:
                        session.animate()
                case Edit():
                    session.edit(effect)
                    self._keep(session, effect)
                case Change():
                    self.change(session, effect)
                case Message(text):
                    self._messages.say(text)
                case Export():
                    self._frontend.export(effect)

    def press(self, session: Session, key: str) -> None:
        """Give one of its own keys to the picture in the viewport."""
        if session.playback.begun:
            picture, view = session.in_viewport()
            self.respond(session, picture.press(key, session.timeline.moment(), view))

    def change(self, session: Session, change: Change) -> None:
        """A restart may have to read a file again, which is done off the drawing thread."""
        params = session.timeline.params
        changed = params.changed({change.name: change.value})
        if changed == params:
            return
        has_file = any(isinstance(value, Source) for value in changed.values().values())
        if has_file and not params.spec(change.name).live:

            def work() -> None:  # the scene caches what it reads
                values = session.scene.with_dependents(params, change.name, change.value)
                session.scene.prepare(params.changed(values))

            self._loading.start("Reading the file", work, lambda _: self._change(session, change))
        else:
            self._change(session, change)

    def _change(self, session: Session, change: Change) -> None:
        params = session.timeline.params
        spec = params.spec(change.name)
        by_hand = spec.kind == "text" and change.value not in (
            spec.default,
            *session.scene.suggestions(spec.name, params),
        )
        session.change(change, by_hand)
        if by_hand:
            self._keep(session, change)

    def _keep(self, session: Session, action: Action) -> None:
        if self._drafts:
            recipe = Recipe(session.runs, session.step, session.view.lasting(), session.selected)
            ends = [timeline.now for timeline in session.timelines if timeline.now]
            self._drafts.note(action, recipe, ends if session.playback.begun else ())

    def undo(self, session: Session) -> None:
        before = session.runs
        entry = session.undo()
        if entry is None:
            self._messages.say("There is nothing to undo.")
        elif entry.by_hand and self._drafts:
            self._drafts.take_back(before, session.runs)
