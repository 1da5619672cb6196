"""Games, and the checking and building of scripts."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._errors import RomError, warn
from ._files import Bytes, File, StrPath, listed, name_of, read, source
from ._results import Diagnostic, Tunable


class Game:
    """What is played: a ROM, or the starter pack.

    `rom` and each of the IPS or BPS `patches` is a path or the file's bytes. `copy.copy` is cheap.
    """

    __slots__ = ("_inner",)
    _inner: _native.Game

    def __init__(self, rom: File, patches: File | Iterable[File] | None = None) -> None:
        if isinstance(patches, str | os.PathLike | Bytes):
            patches = [patches]
        patches = list(patches or ())
        paths = [name_of(file) for file in [rom, *patches] if not isinstance(file, Bytes)]
        names = ["the ROM"] if isinstance(rom, Bytes) else []
        name = " + ".join(names + [os.path.basename(path) for path in paths])
        try:
            self._inner = _native.Game(name, read(rom), [read(patch) for patch in patches])
        except RomError as error:
            raise RomError(f"{' + '.join(paths)}: {error}" if paths else str(error)) from None
        warn(self.warnings)

    @classmethod
    def starter(cls) -> Game:
        """The built-in pack of creatures, rooms and art, which needs no ROM."""
        return cls._of(_native.Game.starter())

    @classmethod
    def _of(cls, inner: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._inner = inner
        return game

    @property
    def has_rom(self) -> bool:
        """Whether it was loaded from a ROM."""
        return self._inner.has_rom()

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """What loading the ROM and its scripts found doubtful."""
        return self._inner.warnings()

    @property
    def screens(self) -> list[str]:
        """Every screen, as `AREA:N`."""
        return self._inner.screens()

    @property
    def sprite_names(self) -> dict[int, str]:
        """The kinds of sprite, by id."""
        return dict(self._inner.sprite_names())

    @property
    def tunables(self) -> tuple[Tunable, ...]:
        """The constants of the built-in monsters and the hero."""
        return self._inner.tunables()

    def find_sprite(self, name: str) -> int:
        """The id of a kind of sprite."""
        return self._inner.find_sprite(name)

    def tune(self, owner: str, name: str, value: float) -> None:
        """Sets a constant, for the scenes and sessions that are made after this."""
        self._inner.tune(owner, name, value)

    def to_rom(self) -> bytes:
        """The ROM's file, with its patches, scripts and constants."""
        return self._inner.rom()

    def to_ips(self, *, with_patches: bool = False) -> bytes:
        """A patch that makes `to_rom()`.

        It goes on top of the patches that the game was loaded with, or `with_patches` holds them.
        """
        return self._inner.patch(False, with_patches)

    def to_bps(self, *, with_patches: bool = False) -> bytes:
        """As `to_ips`. It fits only the very file, header included."""
        return self._inner.patch(True, with_patches)

    def __copy__(self) -> Game:
        return self._of(self._inner.copy())

    def __deepcopy__(self, memo: object) -> Game:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Game: {self._inner.name()}>"


@dataclass(frozen=True)
class Built:
    """A script that has been built.

    Attributes:
        game: The game with the script in it: play it, or call `to_rom`, `to_ips` or `to_bps`.
        listing: The source with its addresses and bytes.
    """

    game: Game
    warnings: tuple[Diagnostic, ...]
    listing: str = field(repr=False)


def check(
    script: StrPath | None = None,
    *,
    game: Game | File | None = None,
    text: str | None = None,
    partial: bool = True,
    allow_hazards: bool = False,
    overwrite: bool = False,
    reserve: str | int | Iterable[str | int] = (),
) -> tuple[Diagnostic, ...]:
    """Every problem of a script, which is a file or `text`. The arguments are those of `build`.

    With no game, it does not check screens, colours or room.
    """
    file, options = _script(script, text), (partial, allow_hazards, overwrite, listed(reserve))
    return _native.check(None if game is None else loaded(game)._inner, file, options)


def build(
    script: StrPath | None = None,
    *,
    game: Game | File,
    text: str | None = None,
    partial: bool = True,
    allow_hazards: bool = False,
    overwrite: bool = False,
    reserve: str | int | Iterable[str | int] = (),
) -> Built:
    """Builds a script, which is a file or `text`, into a copy of the game.

    Args:
        partial: The script may leave sprites out, which then stay as they are.
        allow_hazards: What would hang or crash the console is only a warning.
        overwrite: Uses bytes that seem to belong to another patch.
        reserve: Bytes to keep out of, such as `14:BE00-BEFF`, or `9` for a whole bank.

    Raises:
        ScriptError: Its `diagnostics` list every problem.
    """
    file, options = _script(script, text), (partial, allow_hazards, overwrite, listed(reserve))
    inner, problems, listing = _native.build(loaded(game)._inner, file, options)
    warn(problems)
    return Built(Game._of(inner), problems, listing)


def loaded(game: Game | File) -> Game:
    if not isinstance(game, Game | str | os.PathLike | Bytes):
        raise TypeError(f"give a Game, or a ROM's path or bytes, not a {type(game).__name__}")
    return game if isinstance(game, Game) else Game(game)


def _script(path: StrPath | None, text: str | None) -> tuple[str, bytes]:
    if path is not None and text is None:
        return source(path)
    if path is None and text is not None:
        return "<text>", text.encode()
    raise TypeError("give either the path of a script, or `text=`")
