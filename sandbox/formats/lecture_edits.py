"""Changes to a lecture, made by the place of a cue on screen, and written as its file's text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sandbox.core.errors import InputError
from sandbox.formats import scene_cues
from sandbox.formats.cues import Lecture
from sandbox.formats.lecture_text import LectureText, TableText
from sandbox.formats.lectures import lecture_file_of
from sandbox.formats.migrations import FORMAT
from sandbox.formats.page_matching import page_text

WORDS = ("title", "caption", "reveal")
NO_DEMONSTRATION = {key: None for key in (*scene_cues.KEYS, "place") if key not in WORDS}


def file_of(lecture: Lecture) -> Path:
    """Where its changes are saved. A deck alone has no such file until the first of them."""
    path = lecture.files[0]
    return path if lecture.text else lecture_file_of(path)


class LectureEdit:
    """One change. Each method that makes one returns the index of the cue to show afterwards."""

    def __init__(self, lecture: Lecture) -> None:
        self._lecture = lecture
        self._text = LectureText(lecture.text or _head_for_deck(lecture))
        tables = self._text.cues
        self._tables = [None if cue.table is None else tables[cue.table] for cue in lecture.cues]
        self._all_pages = bool(self._text.head.values().get("all_pages"))
        for index, table in enumerate(self._tables):
            if table and "page_text" in table.values():  # the deck may have changed since
                table.update(self._page_keys(index))

    def __str__(self) -> str:
        return str(self._text)

    def values(self, index: int) -> dict[str, Any]:
        """What the file says of that cue."""
        table = self._tables[index]
        return table.values() if table else {}

    def update(self, index: int, changes: Mapping[str, object]) -> int:
        self._own_table(index).update(changes)
        return index

    def update_head(self, changes: Mapping[str, object]) -> None:
        self._text.head.update(changes)

    def set_demonstration(self, index: int, keys: Mapping[str, object]) -> int:
        """On the later builds of its slide too, so that its run carries on through them."""
        for build in range(index, self._slide(index)[-1] + 1):
            self.update(build, NO_DEMONSTRATION | dict(keys))
        return index

    def add_after(self, index: int, keys: Mapping[str, object]) -> int:
        last = self._slide(index)[-1]
        self._insert_after(last, [TableText().update(keys)])
        return last + 1

    def remove(self, index: int) -> int:
        slide = self._slide(index)
        if len(slide) == len(self._tables):
            raise InputError("A lecture needs at least one slide.")
        for table in [self._own_table(each) for each in slide]:
            if self._all_pages and "pages" in table.values():
                table.update({"hidden": True})
            else:
                self._text.cues.remove(table)
        return min(slide[0], len(self._tables) - len(slide) - 1)

    def restore_pages(self, index: int) -> int:
        hidden = [table for table in self._text.cues if table.values().get("hidden")]
        if not hidden:
            raise InputError("No page has been removed.")
        for table in hidden:
            table.update({"hidden": None})
        return index

    def move(self, index: int, by: int) -> int:
        """Past the slide before it, if `by` is -1, or past the slide after it, if 1."""
        slide = self._slide(index)
        if self._all_pages and self._lecture.cues[index].page:
            raise InputError(
                "Pages keep the order of your deck. Move this one there, and export it again."
            )
        neighbour = slide[0] - 1 if by < 0 else slide[-1] + 1
        if not 0 <= neighbour < len(self._tables):
            raise InputError(f"This is already the {'first' if by < 0 else 'last'} slide.")
        passed = self._slide(neighbour)
        tables = [self._own_table(each) for each in slide]
        for table in tables:
            self._text.cues.remove(table)
        self._insert_after(passed[0] - 1 if by < 0 else passed[-1], tables)
        return index + by * len(passed)

    def _slide(self, index: int) -> list[int]:
        """The indices of all the builds of that cue's slide."""
        numbers = self._lecture.slide_numbers
        return [each for each, number in enumerate(numbers) if number == numbers[index]]

    def _insert_after(self, index: int, tables: list[TableText]) -> None:
        place = self._text.cues.index(self._own_table(index)) + 1 if index >= 0 else 0
        self._text.cues[place:place] = tables

    def _page_keys(self, index: int) -> dict[str, object]:
        page = self._lecture.cues[index].page
        assert page
        return {"pages": page.number, "page_text": page_text(page)}

    def _own_table(self, index: int) -> TableText:
        """A page may have had none, or shared one with other pages."""
        table = self._tables[index]
        if table is None:
            table = self._tables[index] = TableText().update(self._page_keys(index))
            cues = self._text.cues
            later = (t for t in self._tables[index + 1 :] if t in cues and "pages" in t.values())
            following = next(later, None)
            cues.insert(cues.index(following) if following else len(cues), table)
        elif self._tables.count(table) > 1:
            self._split(table, index)
        return self._tables[index] or table

    def _split(self, table: TableText, index: int) -> None:
        """Into the pages before that cue, the cue itself, and the pages after it."""
        shared = [each for each, other in enumerate(self._tables) if other is table]
        at = shared.index(index)
        parts = [part for part in (shared[:at], [index], shared[at + 1 :]) if part]
        values = table.values()
        tables = [table, *(TableText().update(values | {"section": None}) for _ in parts[1:])]
        for part, own in zip(parts, tables, strict=True):
            pages = [self._lecture.cues[each].page for each in part]
            own.update({"pages": _page_range([page.number for page in pages if page])})
            if "minutes" in values:
                own.update({"minutes": round(values["minutes"] * len(part) / len(shared), 2)})
            if own is not tables[-1]:
                own.update({"choices": None, "answer": None})
            for each in part:
                self._tables[each] = own
        place = self._text.cues.index(table)
        self._text.cues[place : place + 1] = tables


def _page_range(numbers: list[int]) -> int | str:
    if len(numbers) == 1:
        return numbers[0]
    if numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]}-{numbers[-1]}"
    return ", ".join(map(str, numbers))


def _head_for_deck(lecture: Lecture) -> str:
    keys = {
        "format": FORMAT,
        "title": lecture.title,
        "deck": lecture.files[0].name,
        "all_pages": True,
        "notes_side": lecture.notes_side or None,
    }
    return TableText("").update(keys).text
