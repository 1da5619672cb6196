SIDES = ["left", "right", "top", "bottom"]
BUILDINGS = 4  # the area of all insides
# Properties of blocks.
LADDERS, DOORS, PASSAGES, GATES = (2, 10), (3,), (9, 10), (12, 13)
FOREGROUNDS = 4, 9, 13
CRUMBLING, PUSHABLE = 5, 6
# What opens locks 1 to 8.
KEYS = ["key-a", "key-k", "key-q", "key-j", "key-jo"]
KEYS += ["ring-of-elf", "ring-of-dworf", "demons-ring"]


def start(areas: list[Record], area: int, screen: int) -> None:
    """Sets up frame 0 as a scene does, but for the hero. `areas` is from world.json."""
    world.areas, world.area = areas, area
    load_blocks(screen)
    load_sprites()
    here = this_screen()
    world.region, world.area_music = here["region"], here["music"]
    world.outside, hero.weapon_is_away = here["outside"], area == BUILDINGS


def this_screen() -> Record:
    screen: Record = world.areas[world.area]["screens"][world.screen]
    return screen


def load_blocks(screen: int) -> None:
    """All changes to a screen's blocks are lost when he leaves it."""
    area, world.screen = world.areas[world.area], screen
    world.blocks = sum(this_screen()["blocks"], [])
    sides = [this_screen()["neighbours"][it] for it in ("left", "right", "up", "down")]
    world.neighbours = [255 if it is None else it for it in sides]
    left, right, above, below = (
        [[0] * 16] * 16 if it is None else area["screens"][it]["blocks"] for it in sides
    )
    world.rims = [row[15] for row in left] + [row[0] for row in right]
    world.rims += above[12] + below[0]
    world.gate_block = 0


def clear_sprites() -> None:
    for me in world.slots:
        me.kind, me.health, me.stun = None, 0, 0


def load_sprites() -> None:
    """All come back each time that he enters the screen."""
    clear_sprites()
    world.properties = world.areas[world.area]["properties"]
    event = this_screen()["event"]
    world.leaving, world.event = None, 255 if event is None else event
    for it in this_screen()["placements"]:
        value = 255 if it["dialogue"] is None else it["dialogue"]
        place(it["id"], it["x"], it["y"], value)
    for me in world.slots:
        if me.y >= 240:
            me.kind = None


def cross_edge(side: str) -> bool:
    """Says whether a screen lies there. The old sprites have one turn on its blocks."""
    screen = world.neighbours[SIDES.index(side)]
    if screen == 255:
        return False
    load_blocks(screen)
    emit("edge", side=side, screen=screen)
    if world.event % 128 == 1:
        emit_music(world.area_music)
    hero.walk_clock = world.frame_clock = 0
    world.spell, world.leaving = 255, side
    return True


def finish_crossing() -> None:
    """The game scrolls here, which carries him round to the other side."""
    if world.leaving in ("left", "right"):
        shift_hero_x(16 if world.leaving == "right" else -16)
    load_sprites()


def try_door() -> str | None:
    """Up opens a door behind his head. Gives the kind of journey, if he makes one."""
    if world.flashes:  # only with added opcodes, as is the next
        world.flashes = world.grey_flash = False
    if world.gate_block:
        tend_gates(world.slots[7])
        return None
    block, is_door = find_behind_hero(hero.y, DOORS)
    if not is_door or not presses(BUTTON_UP):
        return None
    if world.area == BUILDINGS:
        # A bug: no door is looked up, and what his last test of a block found decides.
        if hero.felt_something:
            leave_building(keeps_music=True)
        return None
    doors = [it for it in this_screen()["doors"] if place_at(it["x"], it["y"]) == block]
    if not doors:
        return None
    lock, to = doors[0]["lock"], doors[0]["to"]
    if way := doors[0]["between_regions"]:
        lock = REGION_LOCKS[2 * world.region + (way == "onward")]
    if not opens_lock(lock):
        return None
    emit_way("door", to, block=block)
    return travel_to(to) if to else None


def opens_lock(lock: int) -> bool:
    """A key has to be his chosen item, and is used up. A ring he only has to have."""
    if lock == 0:
        return True
    if lock > 8:  # a hack's own, which only its code opens
        return False
    if lock <= 5 and hero.item == lock + 3:
        use_up_item(0x84, Sounds.unlock)
        return True
    if lock > 5 and KEYS[lock - 1] in hero.has:
        emit_sound(Sounds.unlock)
        return True
    it = Terrain
    refusals = [it.key_a_dialogue, it.key_k_dialogue, it.key_q_dialogue]
    refusals += [it.key_j_dialogue, it.key_jo_dialogue, it.elf_ring_dialogue]
    refusals += [it.dworf_ring_dialogue, it.demons_ring_dialogue]
    emit("dialogue", script=refusals[lock - 1], key=KEYS[lock - 1])
    return False


def try_passage() -> None:
    """He takes a passage or a gate once both corners of his head are in one."""
    left, right = (property_in(place_at(hero.x + x, hero.y)) for x in (0, 15))
    if left not in PASSAGES + GATES or right not in PASSAGES + GATES:
        return
    if right in GATES and world.area == BUILDINGS:
        leave_building(keeps_music=False)
    elif ways := this_screen()["gates" if right in GATES else "passages"]:
        emit_way("passage", ways[0])
        travel_to(ways[0])


def leave_building(keeps_music: bool) -> None:
    emit_way("building_exit", world.outside)
    if world.outside:
        travel_to(world.outside | ({"music": world.area_music} if keeps_music else {}))
        hero.faces_right, hero.weapon_is_away = True, False


def emit_way(name: str, to: Record | None, **details: int) -> None:
    emit(name, **details, **{key: to[key] for key in ("area", "screen") if to})


def travel_to(to: Record) -> str:
    """The game fades out and in here. Then it goes on with the same frame."""
    journey: str = to["journey"]
    if journey == "building":
        x, y = hero.x // 16 * 16, hero.y // 16 * 16
        world.outside = {"area": world.area, "screen": world.screen, "x": x, "y": y}
        world.outside |= {"journey": "area", "music": world.area_music, "region": None}
        hero.faces_right = False
        hero.weapon_is_away |= Screens.buildings_put_weapon_away
    elif journey == "region":
        stop_hero()
        hero.faces_right, hero.invulnerable = True, 0
        hero.swing_spent = hero.knocked_back = hero.flying = False
    world.area, hero.x, hero.y, hero.pressed = to["area"], to["x"], to["y"], 0
    load_blocks(to["screen"])
    load_sprites()
    if to["region"] is not None:
        world.region = to["region"]
    if to["music"] is not None and (
        journey != "screen" or to["music"] != world.area_music
    ):
        world.area_music = to["music"]
        emit_music(world.area_music)
    return journey


def wear_floor() -> None:
    """A crumbling block under one of his feet goes on to its next stage."""
    y = (hero.y + 32) % 256
    if world.frame_clock % Terrain.crumble_interval or y >= 240:
        return
    for foot in (hero.faces_right, not hero.faces_right):
        place = place_at(hero.x + CRUMBLE_PROBES[foot], y)
        if property_in(place) == CRUMBLING:
            stages, block = CRUMBLING_BLOCKS, world.blocks[place]
            stage = stages.index(block) + 1 if block in stages[:3] else 3
            world.blocks[place] = stages[stage]
            return


def push_stone() -> None:
    """It takes the ring of Ruby, and all three springs."""
    stone = place_at(hero.x + PUSH_PROBES[hero.faces_right], hero.y)
    is_able = "ring-of-ruby" in hero.has and len(world.flowing) == 3
    is_pushing = holds(BUTTON_LEFT | BUTTON_RIGHT) and property_in(stone) == PUSHABLE
    hero.push_timer = hero.push_timer + 1 if is_able and is_pushing else 0
    if not hero.push_timer:
        return
    if hero.push_timer == Terrain.push_sound_frames:
        emit_sound(Sounds.stone_moves)
    if hero.push_timer >= Terrain.pushing_frames:
        emit("block_pushed", block=stone)
        open_path(stone, holds(BUTTON_LEFT))


def open_path(stone: int, leftwards: int) -> None:
    """Takes the stone away, and lets a ladder down."""
    for place in (stone, stone + PUSH_STEPS[leftwards]):
        set_pillar(place, PUSHED_BLOCKS[0], PUSHED_BLOCKS[1])
    if (world.region, world.screen) == (Terrain.stone_region, Terrain.stone_screen):
        hero.has.add("open-path")
    for rung in range(Terrain.ladder_rungs):
        emit_sound(Sounds.ladder_rung)
        world.blocks[(Terrain.ladder_top + 16 * rung) % 256] = DROPPED_LADDER[0]


def set_pillar(place: int, upper: int, lower: int) -> None:
    world.blocks[place % 256], world.blocks[(place + 16) % 256] = upper, lower


def run_screen_event() -> None:
    """0 is the stone's screen, 1 a boss's, and 2 the last. 128 is added once it begins."""
    event = world.event % 128
    if event == 0:
        world.event = 255
        if "open-path" in hero.has:
            open_path(Screens.stone, Screens.stone_direction)
    elif event == 1:
        if world.event < 128:
            world.event += 128
            hero.seconds |= {"ointment": 0, "hour-glass": 0}
            emit_music(Screens.boss_music)
        if not any(category_name(me) == "boss" for me in world.slots):
            world.event = 255
            emit_music(world.area_music)
    elif event == 2 and count(None) == 8:
        world.event = 255
        emit_music(Screens.victory_music)
        emit_sound(Screens.victory_sound)
        emit("game_won")
