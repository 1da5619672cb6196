"""Faxanadu for Gymnasium. Importing this registers `faxsprite/Faxanadu-v0`.

>>> import gymnasium
>>> env = gymnasium.make("faxsprite/Faxanadu-v0", screen="roost")
>>> state, _ = env.reset(seed=1)
>>> int(state[STATE_FIELDS.index("hero.health")])
80

The reward is the health that monsters lose to the hero, less the health that he loses to them. A
monster dies below 0, so it is worth its health and one more. An episode ends when he dies, when
the game is won, or at a fault, which `info["fault"]` tells. It is cut off after 3,600 steps.

`STATE_FIELDS` names each byte of the state. A sprite's `category` is from 0: monster, reward,
person, effect, trigger, item, shot, boss. `block[column,row]` counts from the block with the hero's
head in it: 0 is open, 1 solid, 2 a ladder, and 3 beyond the screen.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.msg += "; install faxsprite with its extra `gym`"
    raise

from gymnasium.spaces import Box, Discrete
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from . import _native
from ._files import File, StrPath
from ._game import Game
from ._session import Buttons, Scene, Session

__all__ = ["ACTIONS", "STATE_FIELDS", "FaxanaduEnv", "FaxanaduVectorEnv"]

Observation: TypeAlias = NDArray[np.uint8]

ACTIONS: tuple[Buttons, ...] = tuple(
    direction | button
    for button in (Buttons.NONE, Buttons.A, Buttons.B, Buttons.A | Buttons.B)
    for direction in (Buttons.NONE, Buttons.LEFT, Buttons.RIGHT, Buttons.UP, Buttons.DOWN)
)
"""The buttons of each action, unless an environment is given its own."""

STATE_FIELDS: tuple[str, ...] = tuple(_native.Task.state_fields())
"""The name of each byte of the state."""

_MOST_FRAMESKIP = 600
_RANDOM_POSITIONS = 256
# With one of these, the hero has the gear that the game has given him.
_OWN_STARTS = {"ram", "ram_hex", "power_on", "mantra", "movie"}


class FaxanaduEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game.

    Args:
        rom: A path, a ROM's bytes or a `Game`. With none, it is the starter pack.
        scene: A `Scene` or its file, whose frame 0 is the start. Its buttons are not used.
        obs_type: The bytes of `STATE_FIELDS`, the 2,048 of RAM, or 240 by 256 pixels.
        actions: The `Buttons` of each action.
        frameskip: For how many frames a step holds them.
        keys: In place of `scene`, its keys, such as `screen`, `hero` and `sprites`. On a screen,
            the hero has a dagger unless `hero` names a weapon.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 60}

    session: Session
    """The game itself, for its events, its RAM and snapshots."""

    def __init__(
        self,
        rom: Game | File | None = None,
        scene: Scene | StrPath | None = None,
        obs_type: Literal["state", "ram", "pixels"] = "state",
        actions: Iterable[int] = ACTIONS,
        frameskip: int = 1,
        render_mode: str | None = None,
        **keys: Any,
    ) -> None:
        if not (actions := list(actions)):
            raise ValueError("give at least one action")
        if not 1 <= frameskip <= _MOST_FRAMESKIP:
            raise ValueError(f"frameskip is 1 to {_MOST_FRAMESKIP}, not {frameskip}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        start = _start(rom, scene, keys)
        self._task = _native.Task(start._inner, actions, frameskip, obs_type)
        self._random: int | None = keys.get("random")
        self.session = start.start()
        self.observation_space = Box(0, 255, self._task.shape(), np.uint8)
        self.action_space = Discrete(len(actions))
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": max(1, round(60 / frameskip))}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Goes back to the start, at a drawn position in the random sequence, or at `random`."""
        super().reset(seed=seed)
        return self._task.reset(self.session._inner, _draw(self.np_random, self._random)), {}

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        return self._task.step(self.session._inner, action)

    def render(self) -> Any:
        return self.session.picture() if self.render_mode else None


class FaxanaduVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games, which one native call steps, on one core.

    It takes the arguments of `FaxanaduEnv`, and gives what a `SyncVectorEnv` of those gives.
    """

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **arguments: Any
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is at least 1, not {num_envs}")
        one = FaxanaduEnv(**arguments)
        most_steps = None if max_episode_steps == -1 else max_episode_steps
        self._batch = _native.Batch(one._task, num_envs, most_steps)
        self._generators: dict[int, np.random.Generator] = {}
        self._random = one._random
        self._ended: list[int] | None = None
        self.num_envs = num_envs
        self.single_observation_space = one.observation_space
        self.single_action_space = one.action_space
        self.observation_space = batch_space(one.observation_space, num_envs)
        self.action_space = batch_space(one.action_space, num_envs)
        self.render_mode = one.render_mode
        self.metadata = {**one.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def reset(
        self,
        *,
        seed: int | list[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts all games again, or those of `options["reset_mask"]`. Seeds count up."""
        if isinstance(seed, Iterable):
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        mask = (options or {}).get("reset_mask", [True] * self.num_envs)
        if not len(seeds) == len(mask) == self.num_envs:
            raise ValueError(f"seeds and a reset_mask have one entry for each of {self.num_envs}")
        games = [index for index in range(self.num_envs) if mask[index]]
        for index in games:
            if seeds[index] is not None:
                self._generators[index] = np_random(seeds[index])[0]
        self._ended = [index for index in self._ended or () if not mask[index]]
        return self._batch.reset(self._restarts(games)), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A game whose episode ended in the last step starts again, and takes no action."""
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        actions = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        if actions.shape != (self.num_envs,):
            raise ValueError(f"actions have the shape {(self.num_envs,)}, not {actions.shape}")
        restarts = self._restarts(self._ended) if self._ended else []
        seen, rewards, terminated, truncated, self._ended = self._batch.step(actions, restarts)
        infos = {}
        if self._ended and any(faults := self._batch.faults()):
            infos = {"fault": np.array(faults), "_fault": np.array(faults)}
        return seen, rewards, terminated, truncated, infos

    def render(self) -> Any:
        return tuple(self._batch.pictures()) if self.render_mode else None

    def _restarts(self, games: list[int]) -> list[tuple[int, int]]:
        for index in games:
            if index not in self._generators:
                self._generators[index] = np_random()[0]
        return [(index, _draw(self._generators[index], self._random)) for index in games]


def _draw(generator: np.random.Generator, fixed: int | None) -> int:
    return int(generator.integers(_RANDOM_POSITIONS)) if fixed is None else fixed


def _start(rom: Game | File | None, scene: Scene | StrPath | None, keys: dict[str, Any]) -> Scene:
    if "game" in keys:
        raise TypeError("give the game as `rom`")
    if scene is None:
        hero = keys.get("hero") or {}
        given = {key for key, it in keys.items() if it is not None and it is not False}
        if isinstance(hero, Mapping) and not _OWN_STARTS & given:
            keys = {**keys, "hero": {"weapon": "dagger", **hero}}
        return Scene(Game.starter() if rom is None else rom, **keys)
    if keys:
        raise TypeError(f"a scene says where to start, so leave out {', '.join(keys)}")
    if not isinstance(scene, Scene):
        return Scene.load(scene, rom)
    if rom is not None:
        raise TypeError("a Scene has its game, so leave out rom")
    return scene


gymnasium.register(
    "faxsprite/Faxanadu-v0",
    entry_point=f"{__name__}:FaxanaduEnv",
    vector_entry_point=f"{__name__}:FaxanaduVectorEnv",
    max_episode_steps=3600,
    # Each of these wrappers costs as much as a frame does. A step before a reset does no harm.
    order_enforce=False,
    disable_env_checker=True,
)
