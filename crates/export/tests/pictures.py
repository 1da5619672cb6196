"""Draws from an export alone, and holds the pixels against ours.

    pictures.py COMMAND FOLDER [FLAG ...]

The maps, tilesets and worlds are read by pytiled-parser, and each map has to give the
picture of its screen. The hero and his spell are put together from their sheets, in
the poses that the rules give, and have to match what `COMMAND run --png` draws.
"""

import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from fights import UP, A, B, Run, buttons_flag
from PIL import Image
from port import rules_of
from pytiled_parser import ObjectLayer, TiledMap, TileLayer, parse_map, parse_world

STATUS_BAR = 32
SHOTS = 160
BEHIND, BACKDROP = "behind the blocks", (0, 0, 0, 255)
Pixels = dict[tuple[int, int], set[Any]]


@cache
def picture(path: Path) -> Image.Image:
    return Image.open(path).convert("RGBA")


def read(path: Path) -> Any:  # noqa: ANN401
    return json.loads(path.read_text(encoding="utf-8"))


def check_blocks(folder: Path, tiled: TiledMap, area: Any, screen: Any) -> None:  # noqa: ANN401
    layer, tileset = tiled.layers[0], tiled.tilesets[1]
    assert isinstance(layer, TileLayer) and layer.data and tileset.tiles
    assert tileset.image and (folder / "maps" / tileset.image).samefile(
        folder / screen["atlas"]
    )
    atlas, drawn = picture(folder / screen["atlas"]), Image.new("RGBA", (256, 208))
    for row, tiles in enumerate(layer.data):
        for column, tile in enumerate(tiles):
            y, x = (16 * it for it in divmod(tile - 1, tileset.columns))
            drawn.paste(atlas.crop((x, y, x + 16, y + 16)), (16 * column, 16 * row))
            block, its = (
                screen["blocks"][row][column],
                tileset.tiles[tile - 1].properties,
            )
            assert its and its["block"] == block
            assert its["property"] == area["properties"][block]
    assert drawn.tobytes() == picture(folder / screen["image"]).tobytes(), screen["map"]


def check_objects(folder: Path, tiled: TiledMap, screen: Any) -> int:  # noqa: ANN401
    """Gives the number of locked doors."""
    _, sprites, ways = tiled.layers
    assert isinstance(sprites, ObjectLayer) and isinstance(ways, ObjectLayer)
    assert [
        (it.properties["sprite"], *it.coordinates, it.properties.get("dialogue"))
        for it in sprites.tiled_objects
    ] == [(it["id"], it["x"], it["y"], it["dialogue"]) for it in screen["placements"]]
    for way in ways.tiled_objects:
        if "to" in way.properties:
            assert (folder / "maps" / str(way.properties["to"])).is_file()
        if way.class_ == "door":
            doors = (
                it for it in screen["doors"] if (it["x"], it["y"]) == way.coordinates
            )
            assert way.properties.get("key") == next(doors)["key"]
    return sum("key" in way.properties for way in ways.tiled_objects)


def check_maps(folder: Path, areas: list[Any]) -> str:
    maps = locks = 0
    for area in areas:
        placed = parse_world(folder / area["world"]).maps
        places = {it.map_file.name: it.coordinates for it in placed}
        assert len(set(places.values())) == len(area["screens"]), area["world"]
        for screen in area["screens"]:
            assert Path(screen["map"]).name in places
            tiled = parse_map(folder / screen["map"])
            check_blocks(folder, tiled, area, screen)
            maps, locks = maps + 1, locks + check_objects(folder, tiled, screen)
    assert locks > 0
    return f"{maps} maps match, with {locks} locked doors"


def add_cell(pixels: Pixels, sheet: Path, column: int, who: Any) -> None:  # noqa: ANN401
    its = read(sheet.with_suffix(".json"))["faxsprite"]
    width, height = its["cell"]["width"], its["cell"]["height"]
    left, top = who.x - its["origin"]["x"], who.y - its["origin"]["y"] + 1
    for x in range(width):
        for y in range(height):
            at = column * width + x, who.faces_right * height + y
            colour: Any = picture(sheet).getpixel(at)
            if colour[3]:
                pixels.setdefault((left + x, top + y), set()).add(colour)


def figure(folder: Path, run: Run) -> Pixels:
    """Where parts overlap, the console shows each in turn."""
    port, hero = run.port, run.port.hero
    key = "sheet_with_shield" if port.has_shield() else "sheet"
    sheets = [run.gear["armours"][hero.armour][key]]
    sheets += [run.gear["weapons"][hero.weapon][key]] if hero.is_armed else []
    sheets += [run.gear["shields"][hero.shield]["sheet"]] if port.has_shield() else []
    pixels: Pixels = {}
    for sheet in sheets:
        add_cell(pixels, folder / sheet, port.hero_pose(), hero)
    for x, y in pixels:
        if port.hidden_halves(hero.x, hero.y)[(x - hero.x) // 8 % 2]:
            pixels[x, y].add(BEHIND)
    if shown := port.spell_pose():
        sheet = folder / f"hero/spell-{shown[0]}.png"
        add_cell(pixels, sheet, shown[1], port.world.bolt)
    return pixels


def pose(rules: CodeType, folder: Path, areas: list[Any], seed: int) -> Run:
    """Plays a little in a bare room, made of the blocks of the first that has a ladder."""
    rooms = [
        {area["properties"][it]: it for row in on["blocks"][:13] for it in row}
        for area in areas
        for on in area["screens"]
    ]
    first_room = next(n for n, it in enumerate(rooms) if {0, 1, 2} <= set(it))
    run = Run(rules, folder, areas, first_room)
    port, hero, random = run.port, run.port.hero, run.random
    random.seed(seed)
    port.clear_sprites()
    air, floor, ladder = (rooms[first_room][it] for it in (0, 1, 2))
    used = {it for on in areas[port.world.area]["screens"] for it in on["blocks"][9]}
    pillars = [it for it in sorted(used) if port.world.properties[it] == 4]
    is_hiding = seed % 8 == 0 and bool(pillars)
    middle = pillars[0] if is_hiding else ladder if seed % 4 == 2 else air
    port.world.blocks = ([air] * 7 + [middle] + [air] * 8) * 11 + [floor] * 80
    hero.x, hero.y, hero.faces_right = 112, 144, random.random() < 0.5
    # The best three go on only together.
    hero.weapon, hero.armour = random.randrange(3), random.randrange(3)
    hero.shield, hero.spell = random.choice([0, 1, 2, 255]), seed % 5
    if seed % 7 == 0:
        hero.weapon = hero.armour = hero.shield = 3
    if is_hiding:
        hero.weapon = hero.shield = 255
    run.flags += ["--clear-sprites", "--hero=112,144", f"--spell={hero.spell}"]
    run.flags += [f"--armour={hero.armour}"]
    run.flags += [f"--weapon={hero.weapon if hero.weapon < 255 else 'none'}"]
    run.flags += [f"--shield={hero.shield if hero.shield < 255 else 'none'}"]
    run.flags += [f"--facing={'right' if hero.faces_right else 'left'}"]
    run.flags += [f"--set=blocks[{n}]={it}" for n, it in enumerate(port.world.blocks)]
    way = 1 if hero.faces_right else 2
    first, rest = [(way, way), (A, 0), (UP, UP), (UP | B, 0)][seed % 4]
    casts_tilte = first == UP | B and hero.spell == 4
    frames = random.randrange(18 if first == UP | B else 32)
    held = [first] + [rest] * (frames + 56 * (casts_tilte and frames % 2))
    for buttons in held:
        port.play_frame(buttons)
    run.flags.append(buttons_flag(held))
    return run


def check_hero(command: list[str], folder: Path, areas: list[Any]) -> str:
    rules = rules_of((folder / "index.html").read_text(encoding="utf-8"))
    poses, spells, hidden = set(), set(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(SHOTS):
            run, path = pose(rules, folder, areas, seed), Path(scratch) / f"{seed}.png"
            flags = [*run.flags, "--scale=1", f"--png={path}"]
            subprocess.run(command + flags, check=True, capture_output=True)
            ours = Image.open(path).convert("RGBA").crop((0, STATUS_BAR, 256, 240))
            atlas = picture(folder / run.port.this_screen()["atlas"])
            drawn = Image.new("RGBA", ours.size)
            for place, block in enumerate(run.port.world.blocks[:208]):
                y, x = (16 * it for it in divmod(block, 16))
                at = place % 16 * 16, place // 16 * 16
                drawn.paste(atlas.crop((x, y, x + 16, y + 16)), at)
            for at, colours in figure(folder, run).items():
                if BEHIND in colours:
                    hidden, block = hidden + 1, drawn.getpixel(at)
                    colours = {block} | (colours if block == BACKDROP else set())
                assert ours.getpixel(at) in colours, (at, run.flags[:9])
                drawn.paste(ours.crop((*at, at[0] + 1, at[1] + 1)), at)
            assert drawn.tobytes() == ours.tobytes(), run.flags[:9]
            poses.add(run.port.hero_pose())
            spells.add((run.port.spell_pose() or [None])[0])
    assert len(poses) == 10 and len(spells - {None}) == 5, (poses, spells)
    return f"{SHOTS} pictures of the hero match, with {hidden} pixels behind blocks"


def main(command: str, export: str, *game: str) -> None:
    folder = Path(export)
    areas = read(folder / "world.json")["areas"]
    print(check_maps(folder, areas))
    print(check_hero([command, "run", *game], folder, areas))


if __name__ == "__main__":
    main(*sys.argv[1:])
