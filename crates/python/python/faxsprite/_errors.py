"""Exceptions and warnings."""

import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType

from ._results import Diagnostic


class Error(ValueError):
    """A call was refused, and has changed nothing.

    Attributes:
        diagnostics: Every problem of a script or a scene, with its place.
    """

    diagnostics: tuple[Diagnostic, ...]

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class RomError(Error):
    """A ROM or a patch cannot be used, or a ROM is needed and there is none."""


class ScriptError(Error):
    """A script has errors."""


class SceneError(Error):
    """A scene, or a file that it names, has errors."""


class Fault(RuntimeError):
    """The console would have hung or crashed. Restore a snapshot to go on.

    Attributes:
        code: The cause as traces name it, such as `never_yields`.
    """

    code: str

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class GameWarning(UserWarning):
    """Something doubtful in a ROM, a script or a scene."""


def warn(problems: Iterable[Diagnostic]) -> None:
    """Warns of each, at the caller's line outside this package."""
    frame: FrameType | None = sys._getframe()
    level, package = 1, os.path.dirname(__file__)
    while frame and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    for problem in problems:
        warnings.warn(problem.text.removeprefix("warning"), GameWarning, stacklevel=level)
