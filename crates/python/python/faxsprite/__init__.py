"""The sprite engine of the NES game Faxanadu, exact to the byte, with its tools.

A `Game` is the starter pack or your ROM. A `Scene` is a start in it, and a `Session` plays on from
there. `check`, `build`, `sweep`, `search`, `balance` and `route` do what the commands of those
names do. `faxsprite.gym` has an environment for Gymnasium.

>>> session = Session(Game.starter(), "arena")
>>> session.play("right 30, right+a 12")
True
>>> session.hero.airborne
True
"""

from . import _native
from ._errors import Error, Fault, GameWarning, RomError, SceneError, ScriptError
from ._game import Built, Game, build, check
from ._results import (
    BalanceReport,
    Diagnostic,
    Event,
    Finding,
    Hero,
    Hitter,
    Lag,
    LagReport,
    Place,
    RouteReport,
    SearchReport,
    Series,
    Sprite,
    Step,
    SweepReport,
    Tunable,
    Way,
)
from ._session import Buttons, Scene, Session, Snapshot
from ._tools import balance, route, search, sweep, sweep_lag

__version__: str = _native.VERSION

__all__ = [
    "BalanceReport",
    "Built",
    "Buttons",
    "Diagnostic",
    "Error",
    "Event",
    "Fault",
    "Finding",
    "Game",
    "GameWarning",
    "Hero",
    "Hitter",
    "Lag",
    "LagReport",
    "Place",
    "RomError",
    "RouteReport",
    "Scene",
    "SceneError",
    "ScriptError",
    "SearchReport",
    "Series",
    "Session",
    "Snapshot",
    "Sprite",
    "Step",
    "SweepReport",
    "Tunable",
    "Way",
    "balance",
    "build",
    "check",
    "route",
    "search",
    "sweep",
    "sweep_lag",
]
