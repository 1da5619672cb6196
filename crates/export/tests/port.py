"""Runs the bestiary's accounts, as its page has them, against the game.

    port.py COMMAND FOLDER [FLAG ...]

FOLDER is an export, and the flags name its game for `COMMAND diff`. All that this
knows of sprites comes from index.html, and the screens come from world.json.
"""

import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import CodeType
from typing import Any

Walk = dict[int, tuple[int, int, bool]]

FRAMES = 700
# The hero's x, y and facing from each of these frames on.
WALKS = [
    {0: (40, 128, True), 250: (200, 96, False), 480: (120, 40, True)},
    {0: (216, 144, False), 150: (100, 144, False), 400: (8, 112, True)},
]
FIELDS = ("x", "y", "phase", "health")


def rules_of(page: str) -> CodeType:
    """The Python of the page. What all share comes first, as the rest needs it."""
    entries, shared = page.split('<h2 id="rules">')
    blocks = re.findall(r'<pre class="rule">(.*?)</pre>', shared + entries, re.S)
    text = html.unescape(re.sub(r"</?em>", "", "\n".join(dict.fromkeys(blocks))))
    return compile(text, "index.html", "exec")


def deeds_at(frame: int, walk: Walk) -> tuple[bool, bool, int]:
    """Whether he jumps, whether he swings, and the quests. Each stop has its own."""
    stop = sum(first <= frame for first in walk) - 1
    return stop == 1, stop == 2, (0, 32, 96)[stop]


def play(
    rules: CodeType,
    area: dict[str, Any],
    screen: dict[str, Any],
    sprites: list[tuple[int, int, int]],
    walk: Walk,
) -> list[str]:
    """A trace, up to the frame before the hero's death."""
    port: dict[str, Any] = {}
    exec(rules, port)
    world, hero = port["world"], port["hero"]
    world.area, world.properties = area["area"], area["properties"]
    world.blocks = [block for row in screen["blocks"] for block in row]
    for sprite in sprites:
        port["place"](*sprite)
    lines = []
    for frame in range(FRAMES):
        if frame in walk:
            hero.x, hero.y, hero.faces_right = walk[frame]
            hero.invulnerable, hero.health = False, 80
        hero.jumping, hero.swinging, world.quests = deeds_at(frame, walk)
        port["run_frame"]()
        if hero.health <= 0:
            break
        seen = [
            {name: getattr(me, name) for name in FIELDS}
            | {"slot": slot, "id": me.kind, "pose": port["pose"](me)}
            | {"facing": "right" if me.faces_right else "left"}
            for slot, me in enumerate(world.slots)
            if me.kind is not None
        ]
        random = world.random_position
        lines.append(
            json.dumps({"frame": frame + 1, "random": random, "sprites": seen})
        )
    return lines


def flags_of(sprites: list[tuple[int, int, int]], walk: Walk) -> list[str]:
    flags = ["--sprites-only", "--clear-sprites"]
    flags += [f"--spawn={kind}@{x},{y}" for kind, x, y in sprites]
    for frame, (x, y, faces_right) in walk.items():
        jumping, swinging, quests = deeds_at(frame, walk)
        bytes_set = {"hero_x": x, "hero_y": y, "quests": quests}
        bytes_set |= {"hero_flags": jumping + 64 * faces_right + 128 * swinging}
        bytes_set |= {"invulnerable": 0, "hero_health": 80}
        flags += [f"--set={name}={value}@{frame}" for name, value in bytes_set.items()]
    return flags


def main(command: str, export: str, *game: str) -> int:
    folder = Path(export)
    rules = rules_of((folder / "index.html").read_text(encoding="utf-8"))
    areas = json.loads((folder / "world.json").read_text(encoding="utf-8"))["areas"]
    screens = [(area, screen) for area in areas for screen in area["screens"]]
    kinds = sorted(int(path.name[:3]) for path in folder.glob("sprites/*.json"))
    frames = failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        trace = Path(scratch) / "port.jsonl"
        for kind in kinds:
            # At its first and last place in the game, or else in mid-air.
            homes = [
                (area, screen, (kind, placed["x"], placed["y"]))
                for area, screen in screens
                for placed in screen["placements"]
                if placed["id"] == kind
            ] or [(*screens[1], (kind, 176, 96))]
            for (area, screen, sprite), walk in zip(
                (homes[0], homes[-1]), WALKS, strict=True
            ):
                lines = play(rules, area, screen, [sprite], walk)
                trace.write_text("\n".join(lines) + "\n")
                flags = [f"--screen={area['area']}:{screen['screen']}"]
                flags += flags_of([sprite], walk)
                diff = [command, "diff", *game, *flags, str(trace)]
                ran = subprocess.run(diff, capture_output=True, text=True, check=False)
                frames += len(lines)
                if (
                    ran.returncode
                    or f"No difference in {len(lines)} " not in ran.stdout
                ):
                    failures += 1
                    print(f"sprite {kind}, {flags[0]}:", ran.stdout, ran.stderr)
    print(f"{len(kinds)} kinds, {frames} frames, {failures} runs differ")
    return 1 if failures or not kinds else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
