"""Scenes, and the sessions that start from them."""

from __future__ import annotations

import enum
import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import Error, Fault, warn
from ._files import Bytes, File, StrPath, listed, read, source
from ._game import Game, loaded
from ._results import Event, Hero, Sprite

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Snapshot = _native.Snapshot


class Buttons(enum.IntFlag):
    """A set of the controller's buttons. Join them with `|`."""

    NONE = 0x00
    RIGHT = 0x01
    LEFT = 0x02
    DOWN = 0x04
    UP = 0x08
    """Climbs, talks, and opens a door."""
    START = 0x10
    SELECT = 0x20
    B = 0x40
    """Swings the weapon. With Up it casts, and with Down it uses the item."""
    A = 0x80
    """Jumps."""


class Scene:
    """A start in a game, with any buttons and edits over time. It never changes.

    The keywords are the keys of a scene file, with dictionaries for its tables. `ram` may also be
    the bytes themselves, and `patches` needs a ROM that is not yet a `Game`. `str(scene)` is that
    file's text, with paths as seen from the current folder.

    >>> scene = Scene(Game.starter(), "arena", hero={"weapon": "dagger"}, sprites="slime@160,160")
    >>> scene.start().sprites[0].name
    'slime'
    """

    __slots__ = ("_inner",)
    _inner: _native.Scene

    def __init__(self, game: Game | File, screen: str | None = None, **keys: Any) -> None:
        if not isinstance(game, Game) and keys.get("patches"):
            game = Game(game, keys.pop("patches"))
        if isinstance(ram := keys.get("ram"), Iterable) and not isinstance(ram, str):
            keys["ram_hex"] = bytes(iter(keys.pop("ram"))).hex()
        for path in map(keys.get, ("movie", "ram", "scripts")):
            if isinstance(path, str | os.PathLike):
                open(path, "rb").close()  # Raises the OSError that Python programs expect.
        game = loaded(game)
        kind = "rom" if game.has_rom else "starter"
        keys = {"version": 2, "game": kind, "screen": screen, **keys}
        self._inner = self.parse(game, "\n".join(_entries(keys)))._inner

    @classmethod
    def load(cls, path: StrPath, rom: Game | File | None = None) -> Scene:
        """Reads a scene file. One for the game needs `rom`: a file, or with no patches a `Game`."""
        return cls._read(source(path), rom)

    @classmethod
    def parse(cls, game: Game | File, text: str) -> Scene:
        """As `load`, for the text of a scene file, such as a finding's."""
        return cls._read(("<scene>", text.encode()), game)

    @classmethod
    def _read(cls, file: tuple[str, bytes], rom: Game | File | None) -> Scene:
        if isinstance(rom, Game):
            scene, known = cls._of(_native.Scene.load_on(file, rom._inner)), len(rom.warnings)
        else:
            scene, known = cls._of(_native.Scene.load(file, None if rom is None else read(rom))), 0
        warn(scene.game.warnings[known:])
        return scene

    @classmethod
    def _of(cls, inner: _native.Scene) -> Scene:
        scene = cls.__new__(cls)
        scene._inner = inner
        return scene

    @property
    def game(self) -> Game:
        """A copy of its game, with its scripts."""
        return self.start().game

    @property
    def frames(self) -> int:
        """How long it lasts: its `frames`, or else its buttons, or else 600."""
        return self._inner.frames()

    def start(self) -> Session:
        """A new session at frame 0."""
        return Session._of(self._inner.start())

    def to_fm2(self) -> bytes:
        """A movie for FCEUX. The scene has to be buttons alone since power-on, on the console."""
        return self._inner.movie(False)

    def to_bk2(self) -> bytes:
        """As `to_fm2`, for BizHawk."""
        return self._inner.movie(True)

    def __deepcopy__(self, memo: object) -> Scene:
        return self

    def __str__(self) -> str:
        return self._inner.text()

    def __repr__(self) -> str:
        return f"<Scene: {self.frames} frames of {self.game._inner.name()}>"


class Session:
    """A game being played. It takes the arguments of `Scene`, and starts at that scene's frame 0.

    The same calls give the same states on every machine. One thread at a time may use a session;
    `copy.copy` gives another.
    """

    __slots__ = ("_inner",)
    _inner: _native.Session

    def __init__(self, game: Game | File, screen: str | None = None, **keys: Any) -> None:
        self._inner = Scene(game, screen, **keys)._inner.start()

    @classmethod
    def _of(cls, inner: _native.Session) -> Session:
        session = cls.__new__(cls)
        session._inner = inner
        return session

    def step(self, buttons: int | None = None, frames: int = 1) -> bool:
        """Runs frames with these `Buttons` held, or else with those of its scene or movie.

        Returns False once the hero is dead, after which no frame runs. The console plays on.

        Raises:
            Fault: The console would have hung or crashed.
        """
        try:
            return self._inner.step(buttons, frames) or self._stopped()
        except (OverflowError, TypeError) as error:
            kind = TypeError if isinstance(error, TypeError) else Error
            takes = "`step` takes Buttons and a number of frames, and `play` takes text"
            raise kind(f"cannot hold {buttons!r} for {frames!r} frames; {takes}") from None

    def play(self, buttons: str | None = None) -> bool:
        """As `step`, for buttons such as `right 30, (b 2, wait 14) x5`, or the scene's rest."""
        if buttons is None:
            return self.step(None, self._inner.frames_left())
        return self._inner.play(buttons) or self._stopped()

    def _stopped(self) -> bool:
        if fault := self._inner.fault():
            code, report = fault
            raise Fault(report, code)
        return False

    @property
    def game(self) -> Game:
        """A copy of its game."""
        return Game._of(self._inner.game())

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._inner.frame()

    @property
    def engine(self) -> Literal["native", "mixed", "6502", "console"]:
        """What runs it. `mixed` is for a hack with edited code."""
        return self._inner.engine()

    @property
    def activity(self) -> Literal["turn", "lag", "wait", "opening"]:
        """What the game did with the last frame. Off the console, every frame is a turn."""
        return self._inner.activity()

    @property
    def screen(self) -> str:
        """Where the hero is, as `AREA:N`."""
        return self._inner.screen()

    @property
    def hero(self) -> Hero:
        """The hero as he is now."""
        return self._inner.hero()

    @property
    def sprites(self) -> tuple[Sprite, ...]:
        """The sprites as they are now, from slot 7 down."""
        return self._inner.sprites()

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in all frames of the last `step` or `play`."""
        return self._inner.events()

    @property
    def ram(self) -> NDArray[np.uint8]:
        """A read-only copy of the console's 2,048 bytes. `write_ram` changes them."""
        ram = self._inner.ram()
        ram.flags.writeable = False
        return ram

    def write_ram(self, address: int, values: int | Iterable[int]) -> None:
        """Writes one byte, or several from `address` on."""
        self._inner.write_ram(
            address, bytes(iter(values) if isinstance(values, Iterable) else [values])
        )

    def picture(self) -> NDArray[np.uint8]:
        """The last frame: 240 rows of 256 pixels of red, green and blue."""
        return self._inner.picture()

    def trace(self) -> str:
        """The last frame as a line of JSON, as `faxsprite run --trace` writes it."""
        return self._inner.trace()

    def set_hero(self, **settings: str | int | Iterable[str] | None) -> None:
        """Changes the hero, with the keys of a scene's `[hero]`, such as `weapon="dagger"`."""
        texts = {
            key: "none" if value is None else ",".join(listed(value))
            for key, value in settings.items()
        }
        self._inner.set_hero(list(texts.items()))

    def spawn(self, sprite: str | int, x: int, y: int) -> int:
        """Adds a sprite, by name or id, and gives its slot."""
        if not (0 <= x <= 255 and 0 <= y <= 255):
            raise Error(f"x is 0 to 255 and y 0 to 239, not {x} and {y}")
        return self._inner.spawn(str(sprite), x, y)

    def snapshot(self) -> Snapshot:
        """The whole state, to `restore` later. Snapshots can be compared and hashed."""
        return self._inner.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot, even one of another game. The game and the engine stay."""
        self._inner.restore(snapshot)

    def __copy__(self) -> Session:
        return self._of(self._inner.copy())

    def __deepcopy__(self, memo: object) -> Session:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Session: frame {self.frame} on screen {self.screen}, {self.engine} engine>"


def _entries(table: Mapping[Any, object]) -> list[str]:
    """Lines of TOML, without the keys that are None."""
    return [f"{_toml(str(key))} = {_toml(it)}" for key, it in table.items() if it is not None]


def _toml(value: object) -> str:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str | bool | float):
        # TOML escapes text as JSON does, and also the one character that JSON leaves out.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007F")
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_entries(value))} }}"
    if isinstance(value, Iterable) and not isinstance(value, Bytes):
        return f"[{', '.join(map(_toml, value))}]"
    raise TypeError(f"a scene takes no value of type {type(value).__name__}")
