"""Stopping work on another thread, for which Python has no call of its own."""

import ctypes


def raise_in(thread: int, error: type[BaseException]) -> None:
    """At that thread's next bytecode, as Ctrl+C would in the main one."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
