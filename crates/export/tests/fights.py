"""Plays the hero by the bestiary's rules, and holds each run against the game.

    fights.py COMMAND FOLDER RUNS [FLAG ...]

FOLDER is an export, and the flags name its game for `COMMAND diff`. The runs go through
its screens and kinds of sprite in turn, with gear and buttons from a seeded generator.
More runs then start at each lock, stone, rock and crumbling floor.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from port import rules_of

FRAMES = 400
BUTTONS = {"a": 128, "b": 64, "up": 8, "down": 4, "left": 2, "right": 1}
A, B, UP, DOWN, LEFT, RIGHT = BUTTONS.values()
GEAR = ("weapon", "armour", "shield", "spell", "item")
TIMERS = ("ointment", "glove", "wing-boots", "hour-glass")
# So many runs prove too little if they miss one of these events.
THOROUGH = 200
NEEDED = {"sprite_hit", "sprite_died", "hero_hit", "hero_died", "shield_block"}
NEEDED |= {"pick_up", "spell_cast", "item_used", "elixir", "edge", "door"}


class Errand(NamedTuple):
    """A start at something that chance would seldom try."""

    screen: int  # counted through all areas
    place: tuple[int, int]
    item: int
    opening: list[int]


def errands(areas: list[Any], rocks: list[int]) -> Iterator[Errand]:
    screens = [(area, screen) for area in areas for screen in area["screens"]]
    for number, (area, screen) in enumerate(screens):
        for door in screen["doors"]:
            if 0 < door["lock"] <= 8:  # later ones are a hack's own code
                key = min(door["lock"] + 3, 8)
                yield Errand(number, (door["x"], door["y"]), key, [UP])
        found: dict[str, Errand] = {}
        for row in range(2, 12):
            for column in range(1, 16):
                block, x, y = screen["blocks"][row][column], 16 * column, 16 * row
                if block and block == rocks[4 * area["area"]]:
                    errand = Errand(number, (x - 16, y), 9, [DOWN | B])
                    found.setdefault("rock", errand)
                if area["properties"][block] == 5:
                    found["floor"] = Errand(number, (x, y - 32), 9, [0] * 40)
                if area["properties"][block] == 6:
                    errand = Errand(number, (x - 16, y), 9, [RIGHT] * 100)
                    found.setdefault("stone", errand)
        yield from found.values()


def load(rules: CodeType) -> Any:  # noqa: ANN401
    port = ModuleType("rules")
    exec(rules, vars(port))
    port.assume_usa()
    return port


def buttons_flag(held: list[int]) -> str:
    steps = ("+".join(n for n, bit in BUTTONS.items() if it & bit) for it in held)
    return "--buttons=" + ",".join(step or "wait" for step in steps)


class Run:
    """A port, and the flags that give the game the same start."""

    def __init__(
        self, rules: CodeType, folder: Path, areas: list[Any], seed: int
    ) -> None:
        self.port, self.random = load(rules), Random(seed)
        self.gear = json.loads((folder / "hero.json").read_text(encoding="utf-8"))
        screens = [(it["area"], on["screen"]) for it in areas for on in it["screens"]]
        area, screen = screens[seed % len(screens)]
        self.port.start(areas, area, screen)
        self.opening: list[int] = []
        self.flags = [f"--screen={area}:{screen}"]

    def place_hero(self) -> None:
        """Mostly on a floor, and often at a block that does something."""
        port, hero = self.port, self.port.hero
        free = [
            (x, y)
            for x in range(0, 256, 16)
            for y in range(0, 192, 16)
            if not port.is_solid(x, y) and not port.is_solid(x, y + 16)
        ]
        floors = [(x, y) for x, y in free if port.is_solid(x, y + 32)]
        rock = port.MATTOCK_BLOCKS[4 * port.world.area]
        special = [
            (x, y)
            for x, y in floors
            for near in (port.place_at(x + step, y) for step in (-16, 0, 16))
            if port.property_in(near) not in (0, 1, 4)
            or port.world.blocks[near] == rock
        ]
        places = self.random.choice([free, floors, special, special])
        hero.x, hero.y = self.random.choice(places or floors or free or [(0, 0)])
        self.flags.append(f"--hero={hero.x},{hero.y}")

    def equip(self) -> None:
        hero, random = self.port.hero, self.random
        for name in GEAR:
            if random.random() < 0.9:
                setattr(hero, name, random.choice(self.gear[name + "s"])["number"])
        hero.has = {it for it in self.gear["special_items"] if random.random() < 0.5}
        self.flags.append("--carries=" + ",".join(sorted(hero.has) or ["none"]))
        hero.health, hero.magic = random.choice([3, 80, 80]), random.choice([9, 80])
        hero.title = random.randrange(16)
        for name in (*GEAR, "health", "magic", "title"):
            if getattr(hero, name) != 255:
                self.flags.append(f"--{name}={getattr(hero, name)}")
        for name in TIMERS:
            if random.random() < 0.15:
                self.port.start_timer(name, random.randrange(6))
                self.flags.append(f"--{name}={hero.seconds[name]}")
        self.port.world.quests = random.choice([0, 7, random.randrange(256)])
        self.flags.append(f"--set=quests={self.port.world.quests}")

    def send_on(self, errand: Errand) -> None:
        hero, self.opening = self.port.hero, errand.opening
        (hero.x, hero.y), hero.item = errand.place, errand.item
        hero.has, self.port.world.quests = set(self.gear["special_items"]), 7
        self.flags += [f"--hero={hero.x},{hero.y}", f"--item={hero.item}"]
        self.flags += ["--set=special_items=255", "--set=quests=7"]

    def add_sprite(self, kind: int) -> None:
        hero = self.port.hero
        x = min(max(hero.x + self.random.choice([-48, -24, 24, 48]), 16), 208)
        self.port.place(kind, x, hero.y)
        self.flags.append(f"--spawn={kind}@{x},{hero.y}")

    def buttons(self) -> Iterator[int]:
        """He hunts the nearest sprite, walks on, or presses anything."""
        hero, random = self.port.hero, self.random
        yield from self.opening
        while True:
            way = random.choice([LEFT, RIGHT, UP, DOWN])
            mood = random.randrange(8)
            if mood < 3:
                for frame in range(random.randrange(20, 80)):
                    slots = self.port.world.slots
                    gaps = [me.x - hero.x for me in slots if me.kind is not None]
                    gap = min(gaps, key=abs, default=99)
                    is_near = abs(gap) < 36 and frame % 2
                    yield (RIGHT if gap > 0 else LEFT) | (B if is_near else 0)
            elif mood == 3:
                yield from [way] * random.randrange(10, 130)
            elif mood == 4:
                yield from [0, random.choice([UP, UP | B, UP | B, DOWN | B]), 0]
            elif mood == 5:
                yield from [way] * 3 + [way | A] * random.randrange(1, 60)
            else:
                for _ in range(8):
                    yield from [random.randrange(256) & 0xCF] * random.randrange(1, 6)

    def play(self) -> list[Any]:
        trace, held = [], []
        for frame, buttons in zip(range(1, FRAMES + 1), self.buttons(), strict=False):
            self.port.play_frame(buttons)
            held.append(buttons)
            trace.append(self.port.trace_of(frame))
            if self.port.hero.dead:
                break
        self.flags.append(buttons_flag(held))
        return trace


def main(command: str, export: str, runs: str, *game: str) -> int:
    folder = Path(export)
    rules = rules_of((folder / "index.html").read_text(encoding="utf-8"))
    areas = json.loads((folder / "world.json").read_text(encoding="utf-8"))["areas"]
    kinds = sorted(int(path.name[:3]) for path in folder.glob("sprites/*.json"))
    plan = [*[None] * int(runs), *errands(areas, load(rules).MATTOCK_BLOCKS)]
    frames = failures = 0
    seen: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "port.jsonl"
        for seed, errand in enumerate(plan):
            run = Run(rules, folder, areas, errand.screen if errand else seed)
            if errand:
                run.send_on(errand)
            else:
                run.place_hero()
                run.equip()
                run.add_sprite(kinds[seed % len(kinds)])
                run.add_sprite(run.random.choice(kinds))
            trace = run.play()
            path.write_text("".join(json.dumps(line) + "\n" for line in trace))
            diff = [command, "diff", *game, *run.flags, str(path)]
            ran = subprocess.run(diff, capture_output=True, text=True, check=False)
            frames += len(trace)
            seen.update(event["type"] for line in trace for event in line["events"])
            if ran.returncode or f"No difference in {len(trace)} " not in ran.stdout:
                failures += 1
                print(f"run {seed}:", *run.flags[:-1], ran.stdout, ran.stderr)
    print(f"{len(plan)} runs, {frames} frames, {failures} runs differ")
    print(", ".join(f"{seen[name]} {name}" for name in sorted(NEEDED | set(seen))))
    return 1 if failures or (int(runs) >= THOROUGH and NEEDED - set(seen)) else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
