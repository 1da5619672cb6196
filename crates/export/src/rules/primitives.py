def start_turn(me: Sprite) -> None:
    """Readies a new sprite, or sends one that has lost health to its reaction."""
    is_hurt, me.last_health = me.health < me.last_health, me.health
    if me.behaviour is None:
        be_born(me)
    elif is_hurt:
        be_hurt(me)


def choose_label(me: Sprite, is_so: bool) -> None:
    yes, no = read_address(me), read_address(me)
    go_to(me, yes if is_so else no)


def script_start(me: Sprite) -> int:
    if me.kind is None:
        return 0
    return SCRIPT_POINTERS[2 * me.id] + 256 * SCRIPT_POINTERS[2 * me.id + 1]


def script_byte(me: Sprite, address: int) -> int:
    start = max(start for start in SCRIPTS if start <= address)
    return SCRIPTS[start][address - start]


def has_animations(me: Sprite) -> bool:
    return me.id in STEPS


def step_byte(me: Sprite, offset: int) -> int:
    return STEPS[me.id][offset]


def faces_a_wall(me: Sprite) -> bool:
    x = me.x
    blocked, me.x = step(me, 0), x
    return blocked


def steps_into_wall(me: Sprite, speed: int) -> bool:
    return step(me, speed / 256)


def climbs_into_wall(me: Sprite, speed: int) -> bool:
    return climb(me, speed / 256)


def width_of(me: Sprite) -> int:
    return SIZE_WIDTHS[me.size]


def height_of(me: Sprite) -> int:
    return SIZE_HEIGHTS[me.size]


def bottom_of(me: Sprite) -> int:
    """Pixels from its top to the bottom of its hitbox."""
    return (BODY_BOXES[4 * me.id + 1] + BODY_BOXES[4 * me.id + 3]) % 256


def category_of(me: Sprite) -> int:
    names = "monster reward person effect trigger item shot boss"
    return names.split().index(CATEGORY_OF[me.id])


def is_version_2(me: Sprite) -> bool:
    return True


def count_of(me: Sprite, kind: int) -> int:
    return count(kind)


def spawn_beside(me: Sprite, kind: int, across: int, down: int) -> int:
    """Gives the new sprite's slot, or 255."""
    if not me.faces_right:
        across = width_of(me) - SIZE_WIDTHS[SIZES[kind]] - across
    if not (new := spawn(kind, me.x + across, me.y + down)):
        return 255
    new.faces_right, new.health, new.value = me.faces_right, FULL_HEALTHS[kind], 0
    new.stun = 0
    return world.slots.index(new)


def be_killed(me: Sprite) -> None:
    kill_by_weapon(me)


def block_property(me: Sprite, block: int) -> int:
    return world.properties[block]


def is_solid_block(me: Sprite, block: int) -> bool:
    return SOLID_PROPERTIES[world.properties[block]] != 0


def set_block(me: Sprite, place: int, block: int) -> None:
    world.blocks[place] = block


def make_sound(me: Sprite, sound: int) -> None:
    emit_sound(sound)


def start_music(me: Sprite, music: int) -> None:
    emit_music(music)


def open_dialogue(me: Sprite, dialogue: int) -> None:
    emit_dialogue(dialogue)


def show_text(me: Sprite, text: int) -> None:
    """`text` is an index into `script_texts` of story.json."""
    emit_dialogue(254)
