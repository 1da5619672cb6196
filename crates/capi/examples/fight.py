"""Fights a slime through ctypes, and prints the trace.

    python fight.py LIBRARY

The trace is that of:

    faxsprite run --starter --screen arena --weapon long-sword --spawn slime@160,160
        --buttons "(right 10, b 2, wait 18) x10" --trace fight.jsonl
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_void_p, sizeof

RIGHT, B = 0x01, 0x40
BUTTONS = ([RIGHT] * 10 + [B] * 2 + [0] * 18) * 10
SPRITE_DIED = 8


class Screen(ctypes.Structure):
    _fields_ = (("area", c_uint32), ("number", c_uint32))


class Event(ctypes.Structure):
    _fields_ = (
        ("kind", c_uint32),
        ("slot", c_uint32),
        ("id", c_uint32),
        ("value", c_uint32),
        ("to", Screen),
    )


class RefusedError(Exception):
    """The library refused a call."""


def load(path: str) -> ctypes.CDLL:
    """Opens the library, and declares the part of faxsprite.h that is used here."""
    fax = ctypes.CDLL(path)
    fax.fax_last_error.restype = c_char_p

    def check(status: int) -> int:
        if status < 0:
            raise RefusedError(fax.fax_last_error().decode())
        return status

    handle, size_out = c_void_p, POINTER(c_size_t)
    parameters: dict[str, list[type]] = {
        "fax_game_starter": [POINTER(handle)],
        "fax_game_find_screen": [handle, c_char_p, POINTER(Screen)],
        "fax_game_find_sprite": [handle, c_char_p, POINTER(c_uint32)],
        "fax_session_new": [handle, Screen, POINTER(handle)],
        "fax_session_set_hero": [handle, c_char_p, c_char_p],
        "fax_session_spawn": [handle, c_uint32, c_uint32, c_uint32, POINTER(c_uint32)],
        "fax_session_step": [handle, c_uint32],
        "fax_session_events": [handle, POINTER(Event), c_size_t, c_size_t, size_out],
        "fax_session_trace": [handle, c_char_p, c_size_t, size_out],
    }
    for name, types in parameters.items():
        function = getattr(fax, name)
        function.argtypes, function.restype = types, check
    for free in (fax.fax_game_free, fax.fax_session_free):
        free.argtypes, free.restype = [handle], None
    return fax


def fight(fax: ctypes.CDLL, session: c_void_p) -> None:
    line = ctypes.create_string_buffer(1 << 16)
    events, count = (Event * 128)(), c_size_t()
    for frame, held in enumerate(BUTTONS, start=1):
        stopped = fax.fax_session_step(session, held)
        fax.fax_session_trace(session, line, len(line), None)
        sys.stdout.buffer.write(line.value)
        fax.fax_session_events(session, events, sizeof(Event), len(events), count)
        for event in events[: count.value]:
            if event.kind == SPRITE_DIED:
                print(f"sprite {event.id} dies on frame {frame}", file=sys.stderr)
        if stopped:
            break


def main(library: str) -> None:
    fax = load(library)
    game, session, arena, slime = c_void_p(), c_void_p(), Screen(), c_uint32()
    try:
        fax.fax_game_starter(byref(game))
        fax.fax_game_find_screen(game, b"arena", byref(arena))
        fax.fax_game_find_sprite(game, b"slime", byref(slime))
        fax.fax_session_new(game, arena, byref(session))
        fax.fax_session_set_hero(session, b"weapon", b"long-sword")
        fax.fax_session_spawn(session, slime, 160, 160, None)
        fight(fax, session)
    finally:
        fax.fax_session_free(session)
        fax.fax_game_free(game)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python fight.py LIBRARY")
    main(sys.argv[1])
