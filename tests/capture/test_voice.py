"""A made-up sound card stands in for SDL's, and keeps the lecturer's time."""

import errno
import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest

from sandbox.capture import remux, video
from sandbox.devices import microphone
from sandbox.devices.microphone import RATE
from sandbox.formats.stored import open_stored
from tests.support.clips import frames, kinds, sound, times
from tests.support.commands import eventually
from tests.support.lecturer import Lecturer

TONE = (0.3 * np.sin(np.arange(RATE // 10) * np.pi / 50)).astype(np.float32)  # a tenth of a second


class Card:
    def __init__(self):
        self.present = ["Built-in", "USB Lapel"]
        self.opened = []
        self.write_sound = None

    def open(self, name, *settings):
        self.opened.append(name)
        self.write_sound = settings[-1]
        return self

    def pause(self, paused):
        pass

    def close(self):
        self.write_sound = None


@pytest.fixture
def lecturer(tmp_path):
    lecturer = Lecturer(tmp_path, (320, 240)).open("walk")
    yield lecturer
    lecturer.app.close()
    assert not lecturer.bugs


@pytest.fixture
def card(lecturer, monkeypatch):
    card = Card()
    monkeypatch.setattr(microphone, "microphone_names", lambda: list(card.present))
    monkeypatch.setattr(microphone.audio, "AudioDevice", card.open)
    monkeypatch.setattr(microphone, "_shut", Card.close)
    monkeypatch.setattr(microphone, "perf_counter", lambda: lecturer.app.now)
    return card


def speak(lecturer, card, seconds, samples=TONE):
    """With None, the card sends nothing."""
    for _ in range(round(seconds * 10)):
        eventually(lecturer.app.captures.recorder.has_room)
        lecturer.app.now += 0.1
        if samples is not None and card.write_sound:
            card.write_sound(card, samples.data)
        lecturer.frame()


def finished(lecturer):
    lecturer.press("v").app.captures.settle()
    [clip] = lecturer.app.captures.folder.glob("*.mp4")
    return clip


def badge(lecturer):
    return lecturer.app.captures.badge(lecturer.app.now)


def loud(clip):
    when, samples = sound(clip)
    return when[np.abs(samples) > 0.15]


def test_plain_v_opens_no_microphone(lecturer, card):
    speak(lecturer.press("v"), card, 0.3)
    assert badge(lecturer).silent and "no sound" in lecturer.press("b").hints
    lecturer.press("b")
    assert not card.opened and "audio" not in kinds(finished(lecturer))


def test_v_records_the_microphone_that_was_named_and_lets_it_go(lecturer, card):
    lecturer.app.captures.microphone = "lapel"
    speak(lecturer.press("v"), card, 0.5)
    assert badge(lecturer).bars == 8  # -10 dB
    assert len(loud(finished(lecturer))) and card.opened == ["USB Lapel"] and not card.write_sound


def test_a_sound_and_a_flash_stay_together_in_a_finished_file_and_a_killed_one(lecturer, card):
    speak(lecturer.press("shift+v"), card, 0.9, TONE / 100)
    lecturer.tap("t")
    speak(lecturer, card, 0.1, TONE / 100)
    speak(lecturer, card, 0.5)
    speak(lecturer, card, 3.4, None)
    path = lecturer.app.captures.recorder.path
    eventually(lambda: path.read_bytes().count(b"moof") >= 3)
    killed = shutil.copy(path, path.with_suffix(".killed"))
    for clip in killed, finished(lecturer):
        flash = next(time for time, pixels in frames(clip) if pixels.mean() < 100)
        assert loud(clip)[0] == pytest.approx(flash, abs=0.04)
        assert min(times(clip)[-1], sound(clip)[0][-1]) > 4.9 - 2


@pytest.mark.parametrize(("present", "name"), [([], None), (["Built-in"], "Rode")])
def test_a_missing_microphone_is_told_and_the_picture_goes_on(lecturer, card, present, name):
    card.present = present
    lecturer.app.captures.microphone = name
    assert "no microphone" in lecturer.press("shift+v").notice
    assert all(name in lecturer.notice for name in present) and badge(lecturer).silent
    speak(lecturer, card, 0.5)
    assert times(finished(lecturer))[-1] > 0.4


@pytest.mark.parametrize(("samples", "word"), [(0 * TONE, "silent"), (None, "stopped")])
def test_a_silent_or_stalled_one_is_told_and_so_is_its_return(lecturer, card, samples, word):
    speak(lecturer.press("shift+v"), card, 2, samples)
    assert word in lecturer.notice and badge(lecturer).silent
    speak(lecturer, card, 1)
    assert "again" in lecturer.notice and not badge(lecturer).silent
    assert loud(finished(lecturer))[[0, -1]] == pytest.approx([2, 3], abs=0.04)


def test_a_pause_that_noise_suppression_silences_is_no_trouble(lecturer, card):
    speak(lecturer.press("shift+v"), card, 0.2)
    speak(lecturer, card, 4, 0 * TONE)
    assert "microphone" not in lecturer.notice


def test_one_that_is_unplugged_is_told_and_taken_up_when_it_is_back(lecturer, card):
    lecturer.app.captures.microphone = "lapel"
    speak(lecturer.press("v"), card, 0.5)
    card.present.remove("USB Lapel")
    speak(lecturer, card, 1, 0 * TONE)
    assert "unplugged" in lecturer.notice
    card.present.append("USB Lapel")
    speak(lecturer, card, 1)
    assert card.opened == ["USB Lapel"] * 2 and "again" in lecturer.notice
    assert loud(finished(lecturer))[-1] == pytest.approx(2.5, abs=0.04)


def test_a_full_disk_keeps_the_sound_and_the_run_and_frees_the_microphone(
    lecturer, card, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    speak(lecturer.press("shift+v"), card, 3)
    clip = lecturer.app.captures.recorder.path
    monkeypatch.setattr(video.Video, "write_sound", full)
    eventually(lambda: not lecturer.frame(0.1).app.captures.recorder)
    assert "No space left" in lecturer.notice and not card.write_sound
    assert loud(clip)[-1] > 1 and open_stored(clip, lecturer.player.scenes).scene.name == "walk"


CLOSING = """
import time, pygame
from sandbox.devices.microphone import Microphone
class Slow(Microphone):
    def _hear(self, *chunk):
        time.sleep(0.05)
microphone = Slow("")
time.sleep(0.3)
microphone.close()
print("closed", flush=True)
pygame.quit()
"""


def closes(**card):
    done = subprocess.run(
        [sys.executable, "-c", CLOSING], env=os.environ | card, capture_output=True, timeout=60
    )
    return done.returncode == 0 and b"closed" in done.stdout


def test_sdls_own_device_closes_in_the_middle_of_a_chunk():
    assert closes(SDL_AUDIODRIVER="dummy")


@pytest.mark.skipif("sys.platform == 'win32'", reason="it needs a named pipe")
def test_a_device_that_never_answers_holds_up_neither_the_lecture_nor_quitting(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pipe.open("r+b", buffering=0):
        assert closes(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILEIN=str(pipe))


def test_a_fragment_that_did_not_fit_on_the_disk_is_cut_off(lecturer, card):
    speak(lecturer.press("shift+v"), card, 3.9)
    path = lecturer.app.captures.recorder.path
    eventually(lambda: path.read_bytes().count(b"moof") >= 2)
    data = path.read_bytes()
    second = data.index(b"moof", data.index(b"moof") + 4) - 4
    for more in 3, 40, 2000:
        (cut := path.with_suffix(".cut")).write_bytes(data[: second + more])
        video._trim(cut)
        assert cut.stat().st_size == second and loud(cut)[-1] > 1


def test_the_cards_thread_never_has_to_queue_behind_another(card):
    heard = microphone.Microphone("")
    go, ran = threading.Event(), threading.Event()
    rival = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(60)  # so that the rival runs only if it is let in
    try:
        rival.start()
        go.set()
        for _ in range(200):
            card.write_sound(card, TONE.data)
        assert not ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        rival.join()
    assert np.array_equal(next(heard.chunks()).samples, TONE)


def test_samples_that_are_no_sound_are_tamed(card):
    heard = microphone.Microphone("")
    card.write_sound(card, np.array([np.nan, np.inf, -3, 0.5], np.float32).data)
    assert heard.level == 1 and next(heard.chunks()).samples.tolist() == [0, 1, -1, 0.5]


def test_a_pyav_too_old_for_chapters_is_told_when_the_recording_ends(lecturer, card, monkeypatch):
    monkeypatch.setattr(remux, "CAN_ANNOTATE", False)
    speak(lecturer.press("v"), card, 1, None)
    finished(lecturer)
    assert "only in the .vtt" in lecturer.notice and "PyAV 18" in lecturer.notice


def test_shift_v_adds_the_voice_to_a_silent_recording(lecturer, card):
    speak(lecturer.press("v"), card, 1.5)
    speak(lecturer.press("shift+v"), card, 1)
    assert not badge(lecturer).silent
    assert loud(finished(lecturer))[[0, -1]] == pytest.approx([1.5, 2.5], abs=0.04)


def test_a_stalled_microphone_is_opened_again(lecturer, card):
    speak(lecturer.press("shift+v"), card, 0.5)
    card.write_sound = None
    speak(lecturer, card, 4.5)
    assert len(card.opened) == 2 and loud(finished(lecturer))[-1] > 4.5


def test_listing_the_microphones_starts_the_sound_system_once(monkeypatch):
    started = []
    monkeypatch.setattr(microphone.sdl2, "init_subsystem", started.append)
    microphone._start_audio.cache_clear()
    for _ in range(300):
        microphone.microphone_names()
    microphone._start_audio.cache_clear()
    assert len(started) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no folder with an open file")
@pytest.mark.parametrize("renamed", [False, True])
def test_a_video_and_a_draft_outlive_their_folder(lecturer, card, renamed, tmp_path_factory):
    folder = lecturer.app.captures.folder
    speak(lecturer.click("line", (5, 0)).press("shift+v"), card, 1.5)
    eventually(lambda: lecturer.frame(0.1) and list(folder.glob("*.draft.json")))
    if renamed:
        folder.rename(tmp_path_factory.mktemp("other") / "captures")
    else:
        shutil.rmtree(folder)
    speak(lecturer, card, 1.5)
    clip = finished(lecturer)
    lecturer.app.close()
    assert times(clip)[0] == 0 and times(clip)[-1] > 2.9 and loud(clip)[0] < 0.2
    assert clip.with_suffix(".vtt").read_text().startswith("WEBVTT")
    [draft] = folder.glob("*.draft.json")
    assert open_stored(draft, lecturer.player.scenes).runs[0].log


def test_nothing_that_is_shown_or_said_in_a_pause_is_recorded(lecturer, card):
    captures = lecturer.app.captures
    speak(lecturer.press("shift+v"), card, 1, TONE / 100)
    captures.toggle_pause(lecturer.app.now)
    lecturer.tap("t")
    speak(lecturer, card, 5)
    assert badge(lecturer).paused and badge(lecturer).seconds <= 1
    lecturer.press("t")
    captures.toggle_pause(lecturer.app.now)
    speak(lecturer, card, 1, TONE / 100)
    speak(lecturer, card, 0.5)
    clip = finished(lecturer)
    assert times(clip)[-1] == pytest.approx(2.5, abs=0.1)
    assert loud(clip)[0] == pytest.approx(2, abs=0.05)
    assert all(picture.mean() > 128 for _, picture in frames(clip))


@pytest.mark.parametrize("keys", [["shift+v"], ["v", "shift+v"]])
def test_a_slow_start_does_not_shift_the_voice(lecturer, card, monkeypatch, keys):
    def open_slowly(*settings):
        lecturer.app.now += 0.3
        return card.open(*settings)

    monkeypatch.setattr(microphone.audio, "AudioDevice", open_slowly)
    for key in keys:
        lecturer.ui.perform(key)
        lecturer.frame(0.2)
    speak(lecturer, card, 0.4, TONE / 100)
    lecturer.tap("t")
    speak(lecturer, card, 0.1, TONE / 100)
    speak(lecturer, card, 0.5)
    clip = finished(lecturer)
    flash = next(time for time, pixels in frames(clip) if pixels.mean() < 100)
    assert loud(clip)[0] == pytest.approx(flash, abs=0.04)
