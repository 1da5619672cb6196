def run_frame() -> None:
    """One frame of the sprites alone. `play_frame` is one with the hero."""
    begin_frame()
    run_sprites()
    run_screen_event()


def begin_frame() -> None:
    """There are 60 a second."""
    world.frame_clock, world.events = (world.frame_clock + 1) % 256, []


def run_sprites() -> None:
    if "hour-glass" not in hero.has:
        world.clock = (world.clock + 1) % 256
    for world.turn in range(7, -1, -1):
        me = world.slots[world.turn]
        if me.kind is not None:
            take_turn(me)
            pose(me)  # its own animations go on as it is drawn


def take_turn(me: Sprite) -> None:
    """While a hit drives it back, it does nothing else, and nothing touches it."""
    if me.stun:
        return reel(me)
    if me.push < 128:
        return be_pushed(me)
    if not ("hour-glass" in hero.has and category_name(me) == "monster"):
        run_script(me)
        if me.behaviour in BEHAVIOURS:
            BEHAVIOURS[me.behaviour](me)
        else:
            move_on(me)  # only with added opcodes
    meet_weapon(me)
    meet_spell(me)
    meet_shield(me)
    touch_hero(me)


def pose(me: Sprite) -> int | None:
    """The cell of its sheet that it shows. Most are mirrored as it faces right."""
    is_blinking = me.stun // 2 % 2 == 1
    if me.kind is None or me.hidden and me.kind != 44 or is_blinking:
        return None
    if has_animations(me):
        return animated_pose(me)
    return ANIMATIONS[ANIMATION_OF[me.kind]](me)


def fill_slot(kind: int, x: int, y: int) -> Sprite | None:
    """Puts a sprite in the highest free slot. A ninth is dropped."""
    for new in reversed(world.slots):
        if new.kind is None:
            new.x, new.y, new.size, new.phase = x, y, SIZES[kind], 0
            clear_flags(new)
            wake(new, kind)
            return new
    return None


def spawn(kind: int, x: int, y: int) -> Sprite | None:
    """Adds a shot or a minion."""
    if new := fill_slot(kind, x, y):
        emit_of(new, "spawn", parent=world.turn)
    return new


def place(kind: int, x: int, y: int, value: int = 255) -> None:
    """Adds one of a screen's sprites, or a scene's. A person's value is a dialogue."""
    if new := fill_slot(kind, x, y):
        new.health, new.value = FULL_HEALTHS[kind], value


def clear_flags(me: Sprite) -> None:
    me.faces_right = me.heads_down = me.floats = me.hidden = me.started = False
    me.guards_front = me.guards_back = False


def wake(me: Sprite, kind: int) -> None:
    me.push = 255
    me.kind, me.behaviour, me.started, me.finished = kind, None, False, True
    me.script = SCRIPT_POINTERS[2 * kind] + 256 * SCRIPT_POINTERS[2 * kind + 1]


def read(me: Sprite) -> int:
    """Takes the next byte of its script."""
    me.script += 1
    return script_byte(me, me.script - 1)


def read_address(me: Sprite) -> int:
    return read(me) + 256 * read(me)


def read_speed(me: Sprite) -> float:
    return read(me) / 256 + read(me)


def run_script(me: Sprite) -> None:
    """Reads lines until one starts a behaviour, or waits for the running one."""
    start_turn(me)  # only with added opcodes
    while True:
        line, opcode = me.script, read(me)
        if opcode not in (3, 4, 6, 255) and not me.finished:
            me.script = line
            return
        if opcode == 0:  # Behavior_..., which reads its other operands itself
            me.phase += 1
            me.behaviour, me.frames_left, me.finished = read(me), read(me), False
            if me.behaviour == 6:
                uncoil(me)
            return
        elif opcode in (1, 5):  # both jumps; Jump, which is 5, resets the phase
            me.script = read_address(me)
            me.phase = 0 if opcode == 5 else me.phase
            finish(me)
        elif opcode == 2:  # Action
            act(me, read(me))
        elif opcode == 3:  # the test of distance
            distance = height_from_hero(me) if read(me) else gap_to_hero(me)
            limit, near, far = read(me), read_address(me), read_address(me)
            if not me.finished:
                me.script = near if distance < limit else far
                return
        elif opcode == 4:  # EndBehavior
            finish(me)
        elif opcode == 6:  # AddValue, for the addresses that scripts commonly use
            names = {0xBA: "x", 0xC2: "y", 0x2E4: "phase", 0x2EC: "timer"}
            names |= {0x2F4: "cycle", 0x2FC: "memo", 0x304: "size", 0x344: "health"}
            names |= {0x36C: "value"}
            name = names[read_address(me)]
            setattr(me, name, getattr(me, name) + read(me))
        elif opcode == 7:  # SetPhase
            me.phase = read(me)
        elif opcode == 255 and me.push == DYING and me.finished:
            die(me)
            return
        elif opcode == 255:  # End, which lets the last behaviour go on
            me.script, me.finished = line, False
            return
        elif not run_added(me, opcode):
            return


def act(me: Sprite, action: int) -> None:
    if action == 0:  # ACTION_FACE_PLAYER_X
        face_hero(me)
    elif action == 1:  # ACTION_FLIP_X
        turn(me)
    elif action == 2:  # ACTION_FACE_PLAYER_Y
        head_for_hero(me)
    elif action == 3:  # ACTION_FLIP_Y
        reverse(me)
    elif action == 4:  # ACTION_RANDOMLY_FLIP_X
        me.faces_right = random_number() >= 128
    elif action == 5:  # ACTION_RANDOMLY_FLIP_Y
        me.heads_down = random_number() >= 128
    elif action == 6:  # ACTION_FLY_UP
        me.heads_down = False
    else:  # ACTION_CAST_MAGIC
        shoot(me, Fireball.casts, 0, Fireball.cast_y)


def begin(me: Sprite) -> bool:
    """Whether this is the behaviour's first frame."""
    is_first, me.started = not me.started, True
    return is_first


def finish(me: Sprite) -> None:
    """Lets the script go on."""
    me.started, me.finished = False, True


def count_down(me: Sprite) -> None:
    if me.frames_left:
        me.frames_left -= 1
        if me.frames_left == 0:
            finish(me)


def runs_out(me: Sprite) -> bool:
    """Counts the timer down, and says whether that ended it. From 0, it takes 256."""
    me.timer -= 1
    return me.timer == 0


def next_phase(me: Sprite, timer: int) -> None:
    me.phase, me.timer = me.phase + 1, timer


def random_number() -> int:
    number = RANDOM[world.random_position] ^ hero.buttons
    world.random_position = (world.random_position + 1) % 256
    return number
