"""Steps a second of `faxsprite.gym`, beside those NES environments from PyPI that are installed.

    python benchmark.py Faxanadu.nes

All take random actions, one frame a step, on one core. They take turns, and the best round of each
counts, by processor time. A peer is stepped through its emulator alone, with no environment around
it, from where a new game begins. We play screen 0:8, which has monsters. `nes-py` needs NumPy 1.
"""

import itertools
import sys
import time
from collections.abc import Callable

import faxsprite
import gymnasium
import numpy as np
from faxsprite import Buttons
from faxsprite.gym import ACTIONS

ROUNDS = 7
SECONDS_A_ROUND = 0.25
GAMES = 256
GAMES_WITH_PIXELS = 16

Step = Callable[[int, bool], object]
"""Holds buttons for a frame, and gives RAM or else pixels."""
Runner = tuple[Callable[[], object], int]
"""A call, and how many steps it takes."""


def cynes(rom: str) -> Step:
    from cynes.emulator import NES

    nes = NES(rom)

    def step(held: int, pixels: bool) -> object:
        nes.controller = held
        return nes.step()

    return step


def nes_py(rom: str) -> Step:
    from nes_py import NESEnv

    nes = NESEnv(rom)
    nes.reset()
    reverse = [int(f"{held:08b}"[::-1], 2) for held in range(256)]

    def step(held: int, pixels: bool) -> object:
        nes._frame_advance(reverse[held])
        return nes.screen if pixels else nes.ram

    return step


def stable_retro(rom: str) -> Step:
    from stable_retro import RetroEmulator

    nes = RetroEmulator(rom)
    order = ["B", "NONE", "SELECT", "START", "UP", "DOWN", "LEFT", "RIGHT", "A"]
    masks = [np.array([held & Buttons[it] > 0 for it in order], np.uint8) for held in range(256)]

    def step(held: int, pixels: bool) -> object:
        nes.set_button_mask(masks[held], 0)
        nes.step()
        return nes.get_screen() if pixels else None

    return step


def random_actions(*shape: int) -> np.ndarray:
    return np.random.default_rng(1).integers(len(ACTIONS), size=(997, *shape))


def peer(step: Step, pixels: bool) -> Runner:
    held = itertools.cycle([int(ACTIONS[it]) for it in random_actions()])
    return lambda: step(next(held), pixels), 1


def begin_game(step: Step) -> None:
    """Taps through the title, the opening and the first dialogue."""
    for frame in range(2400):
        tapped = Buttons.START if frame < 400 else Buttons.A
        step(int(tapped) if frame % 8 < 2 else 0, False)


def one(game: faxsprite.Game, obs_type: str) -> Runner:
    env = gymnasium.make("faxsprite/Faxanadu-v0", rom=game, screen="0:8", obs_type=obs_type)
    env.reset(seed=1)
    actions = random_actions().tolist()

    # A call of our own around each step would take a tenth of its time.
    def steps() -> None:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return steps, len(actions)


def many(game: faxsprite.Game, obs_type: str, count: int) -> Runner:
    envs = gymnasium.make_vec(
        "faxsprite/Faxanadu-v0", count, rom=game, screen="0:8", obs_type=obs_type
    )
    envs.reset(seed=1)
    actions = itertools.cycle(random_actions(count))
    return lambda: envs.step(next(actions)), count


def rate(call: Callable[[], object], steps: int) -> float:
    began, calls, batch = time.process_time(), 0, 1
    while (seconds := time.process_time() - began) < SECONDS_A_ROUND:
        for _ in range(batch):
            call()
        calls, batch = calls + batch, 1 + calls // 8
    return calls * steps / seconds


def main(rom: str) -> None:
    game, peers = faxsprite.Game(rom), {}
    for make in (cynes, nes_py, stable_retro):
        try:
            peers[make.__name__] = step = make(rom)
            begin_game(step)
        except ImportError as error:
            print(f"{make.__name__} is left out: {error}")

    for obs_type, count in (("state", GAMES), ("ram", GAMES), ("pixels", GAMES_WITH_PIXELS)):
        runners = {name: peer(step, obs_type == "pixels") for name, step in peers.items()}
        runners["make"] = one(game, obs_type)
        runners[f"make_vec, {count} games"] = many(game, obs_type, count)
        rounds = [{name: rate(*runner) for name, runner in runners.items()} for _ in range(ROUNDS)]
        rates = {name: max(each[name] for each in rounds) for name in runners}
        fastest_peer = max((rates[name] for name in peers), default=None)
        for name, best in rates.items():
            ratio = f"{best / fastest_peer:10.1f}x" if fastest_peer else ""
            print(f"{obs_type:8}{name:22}{best:12,.0f}{ratio}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python benchmark.py ROM")
    main(sys.argv[1])
