"""What calls give back. The native half makes these by their names and fields."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from ._session import Scene

Rect: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height."""

EventKind: TypeAlias = Literal[
    "sound",
    "music",
    "dialogue",
    "pick_up",
    "elixir",
    "spawn",
    "sprite_hit",
    "sprite_died",
    "shield_block",
    "hero_hit",
    "hero_died",
    "spell_cast",
    "item_used",
    "edge",
    "door",
    "passage",
    "building_exit",
    "block_pushed",
    "game_won",
]


@dataclass(frozen=True)
class Hero:
    """The hero, who is 16 by 32 pixels. A place is a top left corner, below the status bar.

    Attributes:
        health: Whole points, up to 80.
        invulnerable: For how many more frames no touch hurts him.
        strike: What his weapon hits, during the part of a swing that hits.
    """

    x: int
    y: int
    facing: Literal["left", "right"]
    health: int
    magic: int
    gold: int
    experience: int
    invulnerable: int
    knocked_back: bool
    swinging: bool
    airborne: bool
    climbing: bool
    strike: Rect | None
    weapon: str | None
    armour: str | None
    shield: str | None
    spell: str | None
    item: str | None


@dataclass(frozen=True)
class Sprite:
    """A sprite on the screen.

    Attributes:
        health: It dies below 0, not at 0.
        phase: How far its script has come, which picks its animation.
        body: What touches the hero and his shield.
    """

    slot: int
    id: int
    name: str
    category: Literal["monster", "reward", "person", "effect", "trigger", "item", "shot", "boss"]
    x: int
    y: int
    facing: Literal["left", "right"]
    health: int
    phase: int
    hidden: bool
    knocked_back: bool
    body: Rect


@dataclass(frozen=True)
class Event:
    """Something that happened in a frame. The fields that its kind lacks are None.

    Attributes:
        id: The kind of the sprite in `slot`. It is 255 where the game hits a slot just emptied.
        value: The number of a sound, music, dialogue, spell or item, or the worth of a coin or
            bread.
        damage: In points of health.
        parent: The slot of the sprite that made this one.
        lock: For a locked door's dialogue, from 1: keys A, K, Q, J and Jo, and then the three
            rings.
        block: The place of a door or a stone: 16 times its row, plus its column.
        to: The screen that a way leads to.
    """

    kind: EventKind
    frame: int
    slot: int | None = None
    id: int | None = None
    value: int | None = None
    damage: float | None = None
    by: Literal["weapon", "spell"] | None = None
    parent: int | None = None
    lock: int | None = None
    side: Literal["left", "right", "top", "bottom"] | None = None
    block: int | None = None
    to: str | None = None

    def __repr__(self) -> str:
        fields = ((name, getattr(self, name)) for name in self.__dataclass_fields__)
        return f"Event({', '.join(f'{name}={it!r}' for name, it in fields if it is not None)})"


@dataclass(frozen=True)
class Tunable:
    """A constant of the game's code.

    Attributes:
        value: None where a hack has left bytes that no allowed value gives.
        step: It takes every multiple of this from `min` to `max`, unless it has `choices`.
    """

    owner: str
    name: str
    description: str
    value: float | None
    min: float
    max: float
    step: float
    choices: tuple[float, ...]


@dataclass(frozen=True)
class Place:
    """A stretch of a file. Lines and columns count from 1, and are all 0 for the whole file."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class _Printed:
    text: str

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Diagnostic(_Printed):
    """One problem with a script, a scene or a ROM. It prints as the command line shows it.

    Attributes:
        is_error: Otherwise it is a warning.
        code: A stable name, such as `never_yields`.
        place: None if it is in no file of text.
        related: Other places that explain it.
    """

    is_error: bool
    code: str
    message: str
    place: Place | None
    related: tuple[tuple[Place, str], ...]
    notes: tuple[str, ...]
    help: str | None
    text: str = field(repr=False)


@dataclass(frozen=True)
class Finding:
    """One kind of trouble with one sprite at one placement.

    Attributes:
        kind: A stable name, such as `in_wall`.
        blocking: It can make the game impossible to finish.
        placed: The game has this sprite here. Otherwise the sweep put it in place of the game's.
        placement: Its place in the screen's list, from 0.
        amount: Tiles needed, health lost, or sprites listed; otherwise 0.
        guards: For a stuck sprite, what waits for its death.
        kill: For a stuck guard or a boss out of reach, how a try to kill it went.
        scene: The text of a scene that shows it on the swept game, for `Scene.parse`.
    """

    kind: str
    blocking: bool
    placed: bool
    screen: str
    placement: int
    x: int
    y: int
    id: int
    name: str
    frame: int
    amount: int
    message: str
    guards: str | None
    kill: str | None
    scene: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.kind}: {self.name} at {self.x},{self.y} on {self.screen}: {self.message}"


@dataclass(frozen=True)
class SweepReport(_Printed):
    """What a sweep found. It prints as the command's summary.

    Attributes:
        blocked: Some finding can make the game impossible to finish.
        findings: Those of the game as it is come first.
    """

    blocked: bool
    findings: tuple[Finding, ...]
    text: str = field(repr=False)
    _page: Callable[[], str] = field(repr=False, compare=False)

    def html(self) -> str:
        """The report as a page, with pictures."""
        return self._page()


@dataclass(frozen=True)
class Lag:
    """The worst run of one line-up of sprites.

    Attributes:
        placement: The placement that got the sprite `swapped_in`, if one did.
        lags: How many of those `frames` lag.
        percent: How much of a frame's time the busiest takes.
        scene: The text of a scene that shows it on the swept game, for `Scene.parse`.
    """

    screen: str
    placement: int | None
    swapped_in: str | None
    frames: int
    lags: int
    percent: int
    scene: str = field(repr=False)


@dataclass(frozen=True)
class LagReport(_Printed):
    """Where the console misses frames. It prints as the command's summary.

    Attributes:
        lagging: The worst comes first.
    """

    lagging: tuple[Lag, ...]
    text: str = field(repr=False)


@dataclass(frozen=True)
class Way:
    """Buttons that reach a goal.

    Attributes:
        buttons: For `Session.play`. On the console, they are those after the kept frames.
        frames: How long they take.
        scene: The whole run.
    """

    buttons: str
    frames: int
    scene: Scene


@dataclass(frozen=True)
class SearchReport:
    """What a search found out.

    Attributes:
        proven: All buttons were tried: no way is shorter, or there is none by the scene's last
            frame.
        given: How long the scene's own buttons take, if they reach the goal.
        setback: With no way, how far it got.
        ran_out_of_time: With this, another run can give another result.
    """

    goal: str
    way: Way | None
    proven: bool
    given: int | None
    setback: str | None
    ran_out_of_time: bool


@dataclass(frozen=True)
class Hitter:
    """A kind of sprite that hits the hero, with its average hits and damage in a fight."""

    id: int
    name: str
    hits: float
    damage: float


@dataclass(frozen=True)
class Series:
    """All fights of one player with one set of gear.

    Attributes:
        won: A share from 0 to 1, as are `died`, `left` and `timed_out`.
        left: He was pushed off the screen, or took a door by mistake.
        health_lost: The average of all fights.
        seconds_to_win: The median of those that he won.
    """

    gear: str
    player: str
    foes: tuple[str, ...]
    fights: int
    won: float
    died: float
    left: float
    timed_out: float
    health_lost: float
    seconds_to_win: float | None
    hit_by: tuple[Hitter, ...]


@dataclass(frozen=True)
class BalanceReport(_Printed):
    """How the fights went. It prints as the command's table.

    Attributes:
        results: For each set of gear, one for each player, from the weakest.
    """

    results: tuple[Series, ...]
    baseline: tuple[Series, ...] | None
    text: str = field(repr=False)
    _page: Callable[[], str] = field(repr=False, compare=False)

    def html(self) -> str:
        """The report as a page, with a film of a typical fight."""
        return self._page()


@dataclass(frozen=True)
class Step:
    """A step of a route, as a person would follow it.

    Attributes:
        on_the_way: The locks, rocks, stones and flights before the task.
        damage: The health that he lost in it, if it was played.
        gold: What he has after it.
    """

    task: str
    on_the_way: tuple[str, ...]
    screens: tuple[str, ...]
    frames: int
    damage: int | None
    gold: int


@dataclass(frozen=True)
class RouteReport(_Printed):
    """Whether a game can be finished. It prints as the command's table.

    Attributes:
        verdict: `planned` is a win that was not played. With `undecided`, there may be a way.
        reason: Why it is not won, and then the causes of that.
        scene: What was played of a ROM, won or not.
    """

    verdict: Literal["won", "planned", "impossible", "undecided"]
    reason: tuple[str, ...]
    frames: int
    steps: tuple[Step, ...] = field(repr=False)
    scene: Scene | None
    text: str = field(repr=False)
