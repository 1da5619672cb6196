"""The tools that play millions of frames.

An option that is None has the default of the command's flag. `threads` is how many to use, and
by default one for each core.
"""

import os
from collections.abc import Iterable

from . import _native
from ._files import File, StrPath, listed
from ._game import Game, loaded
from ._results import BalanceReport, LagReport, RouteReport, SearchReport, SweepReport
from ._session import Scene


def sweep(
    game: Game | File,
    *,
    placed: bool = False,
    monsters: str | Iterable[str | int] = (),
    screens: str | Iterable[str] = (),
    baseline: Game | File | None = None,
    starts: int | None = None,
    frames: int | None = None,
    reaction: int | None = None,
    threads: int | None = None,
) -> SweepReport:
    """Tries every monster at every placement, and reports the trouble.

    Args:
        placed: Tries only the sprites that the game places, where it places them.
        monsters: The sprites to try at every placement, in place of all monsters.
        screens: The areas or screens to sweep, in place of all.
        baseline: Reports only what is worse than in this game.
        starts: How many pairs of an entrance and a random position to play from (8).
        frames: How many frames to play from each (600).
        reaction: For how many frames after entering the hero cannot yet act (12).
        threads: How many to use (one for each core).
    """
    options = dict(placed=placed, monsters=listed(monsters), screens=listed(screens))
    limits = dict(starts=starts, frames=frames, reaction=reaction, threads=threads)
    return _native.sweep(loaded(game)._inner, _inner(baseline), False, options | limits)


def sweep_lag(
    game: Game | File,
    *,
    monsters: str | Iterable[str | int] = (),
    screens: str | Iterable[str] = (),
    baseline: Game | File | None = None,
    starts: int | None = None,
    frames: int | None = None,
    threads: int | None = None,
) -> LagReport:
    """Reports where the console misses frames: as placed, and with each of `monsters` swapped in.

    The arguments are those of `sweep`. It needs a ROM.
    """
    options = dict(placed=False, monsters=listed(monsters), screens=listed(screens))
    limits = dict(starts=starts, frames=frames, reaction=None, threads=threads)
    return _native.sweep(loaded(game)._inner, _inner(baseline), True, options | limits)


def search(
    scene: Scene,
    *,
    kill: str | int | None = None,
    talk: str | int | None = None,
    get: str | None = None,
    leave: str | None = None,
    enter: str | None = None,
    reach: str | tuple[int, int] | None = None,
    until: str | None = None,
    within: int | None = None,
    unhurt: bool = False,
    keep: int | None = None,
    width: int | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> SearchReport:
    """Finds the buttons that reach one goal in the fewest frames. To find none is no error.

    The scene's `frames` is the last frame to search, and its `never` and `always` expectations are
    constraints.

    Args:
        kill: A sprite, as `NAME` or `NAME@AREA:N`.
        talk: A person, likewise.
        get: An item, gear or a spell, likewise.
        leave: `left`, `right`, `top`, `bottom` or `door`.
        enter: A screen.
        reach: A place, as `(x, y)` or `AREA:N@X,Y`.
        until: An event, or a condition such as `hero_y=[0,64], screen=3`.
        within: How near to `reach` counts, in pixels (2).
        unhurt: Nothing may hit the hero on the way.
        keep: How many frames of the scene's buttons come first (0, or all of a movie).
        width: How many states to keep for each frame (4096). More is slower, and finds more.
        time: After so many seconds it stops, with the best way so far (60).
        memory: The megabytes for states (512).
        threads: How many to use (one for each core).
    """
    goals = dict(kill=kill, talk=talk, get=get, leave=leave, enter=enter, reach=reach, until=until)
    given = [(goal, ",".join(listed(it))) for goal, it in goals.items() if it is not None]
    if len(given) != 1:
        raise TypeError(f"give one goal of {', '.join(goals)}")
    options = dict(within=within, unhurt=unhurt, keep=keep, width=width, time=time, memory=memory)
    return _native.search(_scene(scene), *given[0], options | dict(threads=threads))


def balance(
    scene: Scene,
    *,
    gear: str | Iterable[str] = (),
    kill: str | Iterable[str | int] = (),
    tries: int | None = None,
    limit: int | None = None,
    seed: int = 0,
    baseline: Scene | Game | File | None = None,
    threads: int | None = None,
) -> BalanceReport:
    """Tells how hard a fight is, by having a model of a player play it many times.

    Args:
        gear: Sets to compare, each as in `long-sword,studded-mail`, in place of the scene's.
        kill: The monsters that have to die, in place of all that are there at the start.
        tries: How many fights each player has with each set (40).
        limit: After how many seconds of the game a fight is given up (90).
        seed: Another run of luck.
        baseline: Another scene, or a game to play this one on without its scripts.
        threads: How many to use (one for each core).
    """
    own, old = _scene(scene), None
    if isinstance(baseline, Scene):
        old = baseline._inner
    elif isinstance(baseline, str | os.PathLike) and os.fspath(baseline).endswith(".toml"):
        raise TypeError("give a scene file as `baseline=Scene.load(...)`")
    elif baseline is not None:
        old = own.moved_to(loaded(baseline)._inner)
    options = dict(gear=listed(gear), kill=listed(kill), tries=tries, limit=limit, seed=seed)
    return _native.balance(own, old, options | dict(threads=threads))


def route(
    game: Game | File,
    *,
    plan: bool = False,
    movie: StrPath | None = None,
    time: int | None = None,
    threads: int | None = None,
) -> RouteReport:
    """Tells whether the game can be finished: plans how to win, and plays that.

    Args:
        plan: Stops at the plan.
        movie: Goes on from the end of this movie, and not from power-on.
        time: Plays for about so many seconds of processor time, and keeps the shortest win.
            Without it, it plays one run, in up to 600.
        threads: How many to use (one for each core).
    """
    game = loaded(game)
    after = None if movie is None else Scene(game, movie=movie)._inner
    return _native.route(game._inner, after, dict(plan=plan, time=time, threads=threads))


def _inner(game: Game | File | None) -> _native.Game | None:
    return None if game is None else loaded(game)._inner


def _scene(scene: Scene) -> _native.Scene:
    if not isinstance(scene, Scene):
        raise TypeError(f"give a Scene, from Scene(...) or Scene.load(...), not {scene!r}")
    return scene._inner
