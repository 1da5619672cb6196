# Compiled from the same source as the engine's opcodes and the console's.
ABOVE_SCREEN = 224
ADD_VAR = 0x68
ALL_MONSTERS = 253
AREAS_OWN = 17
BACK = 2
BELOW_SCREEN = 208
BITS = [1, 2, 4, 8, 16, 32, 64, 128]
BOSS = 7
CALL = 0x65
CHASE = 0x5F
CIRCLE = 0x5D
CLEAR_FLAG = 0x70
CLINK = 12
CLOSING = 16
COUNTERS = 4
DIE = 0x64
DISMISS = 0x7C
DIVE = 0x5E
DROP = 0x79
DYING = 254
END_OF_STEPS = 0
END_OF_SWING = 6
FACE = 0x52
FASTEST_FALL = 3840
FINISHED_WAIT = 129
FIRST_STEP = 2
FLASH = 0x7E
FLOOR = 200
FLY_TO = 0x60
FRAMES = 1
FRONT = 1
GIVE = 0x6C
GOT_ITEM = 8
GUARD = 0x61
GUARDED = 240
HEAL = 0x76
HEROS_SIDE = 2
HERO_HEIGHT = 27
HERO_WIDTH = 11
HIDE = 0x53
HURT_STEP = 1
IF_CHANCE = 0x41
IF_COUNT_LESS_THAN = 0x4D
IF_FLAG = 0x71
IF_HAS_ITEM = 0x6D
IF_HEALTH_LESS_THAN = 0x40
IF_HERO_ABOVE = 0x4A
IF_HERO_BEHIND = 0x62
IF_HERO_FACING = 0x49
IF_HERO_JUMPING = 0x4B
IF_HERO_SWINGING = 0x4C
IF_HERO_WITHIN = 0x48
IF_LEDGE_AHEAD = 0x46
IF_ON_FLOOR = 0x47
IF_QUEST = 0x4E
IF_VAR_EQUALS = 0x6A
IF_VAR_LESS_THAN = 0x69
IF_WALL_AHEAD = 0x45
KNOCK_BACK = 0x77
LAST_LIST = 4
LAUNCH = 0x5B
LEAP = 0x5C
LOCK_ROOM = 0x73
MONSTER = 0
MOVE_BESIDE = 0x7B
MOVE_BESIDE_HERO = 0x56
MOVE_TO = 0x55
NEGATIVE = 32768
NEXT = 2
NOBODY = 254
NONE = 255
NUMBER = 3
OFF_SIDE = 240
ONLY_SPELLS = 2
ONLY_WEAPON = 1
ON_DEATH = 0x63
ON_HEALTH_BELOW = 0x58
ON_HIT = 0x59
OPEN = 48
OPENING = 32
PASSAGE = 9
PIT = 192
PLAY = 0x5A
PLAY_MUSIC = 0x50
PLAY_SOUND = 0x4F
PRIZES_GRAVITY = 32
PUSHING_SPELLS = 3
PUSH_HERO = 0x7D
REACTION_ROOM = 128
REPEAT = 0x42
RETURN = 0x66
REWARD = 1
RIGHTMOST = 224
SAY = 0x6B
SAY_TEXT = 0x78
SCATTER = 0x7A
SET_FIELD = 0x51
SET_FLAG = 0x6F
SET_QUEST = 0x6E
SET_VAR = 0x67
SHOOT = 0x43
SHOT = 6
SHOW = 0x54
SINES = [0, 6, 13, 19, 25, 31, 37, 44, 50, 56, 62, 68, 74, 80, 86, 92, 98, 103, 109, 115, 120, 126, 131, 136, 142, 147, 152, 157, 162, 167, 171, 176, 180, 185, 189, 193, 197, 201, 205, 208, 212, 215, 219, 222, 225, 228, 231, 233, 236, 238, 240, 242, 244, 246, 247, 249, 250, 251, 252, 253, 254, 254, 255, 255, 255]
SOLID = 1
SPAWN = 0x44
SPECIALS = [148, 147, 138, 146, 131, 130, 129, 128]
STAY_DEAD = 0x72
STEADY = 128
STEP_SIZE = 4
STRIKE = 0x75
STUN_FOR_PUSH = 8
TOSS = 216
UNLOCK_ROOM = 0x74
USUAL_GRAVITY = 64
VANISH = 0x57
VARIABLE_COUNT = 3


def run_added(me: Sprite, opcode: int) -> bool:
    """Runs an instruction of ours, and says whether the script goes on."""
    if opcode == IF_HEALTH_LESS_THAN:
        choose_label(me, if_health_less_than(me, read(me)))
    elif opcode == IF_CHANCE:
        choose_label(me, if_chance(me, read(me)))
    elif opcode == REPEAT:
        repeat(me, read(me), read(me), read_address(me))
    elif opcode == SHOOT:
        spawn_child(me, read(me), read(me), read(me))
    elif opcode == SPAWN:
        spawn_child(me, read(me), read(me), read(me))
    elif opcode == IF_WALL_AHEAD:
        choose_label(me, if_wall_ahead(me, read(me)))
    elif opcode == IF_LEDGE_AHEAD:
        choose_label(me, if_ledge_ahead(me, read(me)))
    elif opcode == IF_ON_FLOOR:
        choose_label(me, if_on_floor(me))
    elif opcode == IF_HERO_WITHIN:
        choose_label(me, if_hero_within(me, read(me)))
    elif opcode == IF_HERO_FACING:
        choose_label(me, if_hero_facing(me))
    elif opcode == IF_HERO_ABOVE:
        choose_label(me, if_hero_above(me))
    elif opcode == IF_HERO_JUMPING:
        choose_label(me, if_hero_jumping(me))
    elif opcode == IF_HERO_SWINGING:
        choose_label(me, if_hero_swinging(me))
    elif opcode == IF_COUNT_LESS_THAN:
        choose_label(me, if_count_less_than(me, read(me), read(me)))
    elif opcode == IF_QUEST:
        choose_label(me, if_quest(me, read(me)))
    elif opcode == PLAY_SOUND:
        play_sound(me, read(me))
    elif opcode == PLAY_MUSIC:
        play_music(me, read(me))
    elif opcode == SET_FIELD:
        set_field(me, read(me), read(me))
    elif opcode == FACE:
        face(me, read(me))
    elif opcode == HIDE:
        hide(me)
    elif opcode == SHOW:
        show(me)
    elif opcode == MOVE_TO:
        move_to(me, read(me), read(me))
    elif opcode == MOVE_BESIDE_HERO:
        move_beside_hero(me, read(me), read(me))
    elif opcode == VANISH:
        vanish(me)
        return False
    elif opcode == ON_HEALTH_BELOW:
        pass_mark(me, read(me), read_address(me))
        return me.kind is not None
    elif opcode == ON_HIT:
        pass_reaction(me, read_address(me))
        return me.kind is not None
    elif opcode == PLAY:
        play(me, read(me))
    elif opcode == LAUNCH:
        launch(me, read(me), read(me), read(me), read(me), read(me), read(me), read(me), read(me))
    elif opcode == LEAP:
        leap(me, read(me), read(me), read(me))
        return False
    elif opcode == CIRCLE:
        circle(me, read(me), read(me))
        return False
    elif opcode == DIVE:
        dive(me, read(me), read(me))
        return False
    elif opcode == CHASE:
        chase(me, read(me), read(me))
        return False
    elif opcode == FLY_TO:
        fly_to(me, read(me), read(me), read(me))
        return False
    elif opcode == GUARD:
        guard(me, read(me), read(me))
    elif opcode == IF_HERO_BEHIND:
        choose_label(me, if_hero_behind(me))
    elif opcode == ON_DEATH:
        pass_reaction(me, read_address(me))
        return me.kind is not None
    elif opcode == DIE:
        die(me)
        return False
    elif opcode == CALL:
        call(me, read_address(me))
    elif opcode == RETURN:
        go_back(me)
    elif opcode == SET_VAR:
        set_var(me, read(me), read(me))
    elif opcode == ADD_VAR:
        add_var(me, read(me), read(me))
    elif opcode == IF_VAR_LESS_THAN:
        choose_label(me, if_var_less_than(me, read(me), read(me)))
    elif opcode == IF_VAR_EQUALS:
        choose_label(me, if_var_equals(me, read(me), read(me)))
    elif opcode == SAY:
        say(me, read(me))
    elif opcode == GIVE:
        give(me, read(me))
    elif opcode == IF_HAS_ITEM:
        choose_label(me, if_has_item(me, read(me)))
    elif opcode == SET_QUEST:
        set_quest(me, read(me))
    elif opcode == SET_FLAG:
        set_flag(me, read(me))
    elif opcode == CLEAR_FLAG:
        clear_flag(me, read(me))
    elif opcode == IF_FLAG:
        choose_label(me, if_flag(me, read(me)))
    elif opcode == STAY_DEAD:
        stay_dead(me, read(me))
        return me.kind is not None
    elif opcode == LOCK_ROOM:
        lock_room(me, read(me), read(me))
    elif opcode == UNLOCK_ROOM:
        unlock_room(me)
    elif opcode == STRIKE:
        strike(me, read(me), read(me), read(me), read(me))
    elif opcode == HEAL:
        heal(me, read(me), read(me))
    elif opcode == KNOCK_BACK:
        knock_back(me, read(me))
    elif opcode == SAY_TEXT:
        say_text(me, read(me))
    elif opcode == DROP:
        drop_prize(me, read(me), read(me), read(me), read(me))
    elif opcode == SCATTER:
        scatter(me, read(me), read(me))
    elif opcode == MOVE_BESIDE:
        move_beside(me, read(me), read(me), read(me))
    elif opcode == DISMISS:
        dismiss(me, read(me))
    elif opcode == PUSH_HERO:
        push_hero(me, read(me))
    elif opcode == FLASH:
        flash(me)
    else:
        raise ValueError(f"{opcode} is no opcode")
    return True


def go_to(me: Sprite, label: int) -> None:
    me.script = label
    finish(me)


def be_born(me: Sprite) -> None:
    """Comes before a sprite's first instruction."""
    me.lowest_health = me.health
    for number in range(VARIABLE_COUNT):
        place = (number << 3) % 256 | world.slots.index(me)
        world.variables[place] = 0
    me.step = FIRST_STEP
    me.step_start = world.clock
    if is_steady(me):
        me.push_frames = 0
    leave_loops(me)


def leave_loops(me: Sprite) -> None:
    for number in range(COUNTERS):
        place = (number << 3) % 256 | world.slots.index(me)
        world.repeat_counts[place] = 0
    me.return_high = 0
    me.outer_return_high = 0


def repeat(me: Sprite, times: int, counter: int, label: int) -> None:
    place = (counter & 3) << 3 | world.slots.index(me)
    rounds = (world.repeat_counts[place] + 1) % 256
    if rounds < times:
        world.repeat_counts[place] = rounds
        go_to(me, label)
    else:
        world.repeat_counts[place] = 0


def call(me: Sprite, label: int) -> None:
    me.outer_return_high, me.outer_return_low = divmod(me.return_high * 256 + me.return_low, 256)
    me.return_high, me.return_low = divmod(me.script, 256)
    go_to(me, label)


def go_back(me: Sprite) -> None:
    if me.return_high != 0:
        go_to(me, me.return_high * 256 + me.return_low)
        me.return_high, me.return_low = divmod(me.outer_return_high * 256 + me.outer_return_low, 256)
        me.outer_return_high = 0


def variable(me: Sprite, number: int) -> int:
    """Where one of its variables lies among those of all sprites."""
    return ((number if number < VARIABLE_COUNT else 0) << 3) % 256 | world.slots.index(me)


def set_var(me: Sprite, number: int, value: int) -> None:
    place = variable(me, number)
    world.variables[place] = value


def add_var(me: Sprite, number: int, amount: int) -> None:
    place = variable(me, number)
    world.variables[place] = (world.variables[place] + amount) % 256


def if_var_less_than(me: Sprite, number: int, value: int) -> bool:
    place = variable(me, number)
    return world.variables[place] < value


def if_var_equals(me: Sprite, number: int, value: int) -> bool:
    place = variable(me, number)
    return world.variables[place] == value


def pass_mark(me: Sprite, _health: int, _label: int) -> None:
    """A script that comes to its reactions passes them."""
    pass


def pass_reaction(me: Sprite, _label: int) -> None:
    pass


def be_hurt(me: Sprite) -> None:
    """Comes before the instructions of a sprite that has lost health."""
    lowest = me.lowest_health
    if me.health < lowest:
        me.lowest_health = me.health
    reaction = find_reaction(me, ON_HIT, lowest)
    if reaction != 0:
        react(me, reaction)


def find_reaction(me: Sprite, wanted: int, lowest: int) -> int:
    """The address of the last operand of the first reaction that applies, or 0. Marks go with `OnHit`, and `lowest` is the least health that it had before."""
    start = script_start(me)
    offset = 0
    while start != 0 and offset < REACTION_ROOM:
        line = (start + offset) % 65536
        opcode = script_byte(me, line)
        if opcode == ON_HEALTH_BELOW:
            mark = script_byte(me, (line + 1) % 65536)
            if wanted == ON_HIT and me.health < mark and mark <= lowest:
                return (line + 2) % 65536
            offset = offset + 4
        else:
            if opcode == STAY_DEAD:
                offset = offset + 2
            elif opcode == ON_HIT or opcode == ON_DEATH:
                offset = offset + 3
            else:
                break
            if opcode == wanted:
                return (line + 1) % 65536
    return 0


def react(me: Sprite, label_at: int) -> None:
    """Drops what it is doing, and goes on at the label that lies at an address."""
    low = script_byte(me, label_at)
    me.script = script_byte(me, (label_at + 1) % 65536) << 8 | low
    me.behaviour_byte = FINISHED_WAIT
    me.started = False
    leave_loops(me)


def spawn_child(me: Sprite, kind: int, across: int, down: int) -> None:
    bring_forth(me, kind, across, down)


def bring_forth(me: Sprite, kind: int, across: int, down: int) -> int:
    """The swing that kills a sprite ends before it can meet what that leaves."""
    if me.push == DYING and hero.swing_phase != 0:
        hero.swinging = False
    return spawn_beside(me, kind, across, down)


def play_sound(me: Sprite, sound: int) -> None:
    make_sound(me, sound)


def play_music(me: Sprite, music: int) -> None:
    piece = world.area_music if music == AREAS_OWN and is_version_2(me) else music
    start_music(me, piece)


def set_field(me: Sprite, field: int, value: int) -> None:
    if field & 3 == 0:
        me.x = value
    elif field & 3 == 1:
        me.y = value
    elif field & 3 == 2:
        set_health(me, value)
    else:
        me.value = value


def set_health(me: Sprite, health: int) -> None:
    me.health = health
    if me.push == DYING:
        me.push = NONE


def face(me: Sprite, side: int) -> None:
    if side == HEROS_SIDE and is_version_2(me):
        face_hero(me)
    else:
        me.faces_right = side & 1 != 0


def hide(me: Sprite) -> None:
    me.hidden = True


def show(me: Sprite) -> None:
    me.hidden = False


def if_health_less_than(me: Sprite, health: int) -> bool:
    return me.health < health


def roll(me: Sprite) -> int:
    """A random byte, from Marsaglia's xorshift, which goes through every state but 0."""
    state = world.chance
    if state == 0:
        state = 1
    state = state ^ (state << 7) % 65536
    state = state ^ state >> 9
    state = state ^ (state << 8) % 65536
    world.chance = state
    return state >> 8 ^ world.clock ^ world.random_position


def if_chance(me: Sprite, percent: int) -> bool:
    while True:
        number = roll(me) & 127
        if number < 100:
            return number < percent


def x_ahead(me: Sprite, pixels: int) -> int:
    return (me.x + pixels) % 256 if me.faces_right else (me.x - pixels) % 256


def if_wall_ahead(me: Sprite, pixels: int) -> bool:
    x = me.x
    me.x = x_ahead(me, pixels)
    is_so = faces_a_wall(me)
    me.x = x
    return is_so


def if_ledge_ahead(me: Sprite, pixels: int) -> bool:
    x = me.x
    me.x = x_ahead(me, pixels)
    is_so = not has_floor(me)
    me.x = x
    return is_so


def if_on_floor(me: Sprite) -> bool:
    return has_floor(me)


def if_hero_within(me: Sprite, pixels: int) -> bool:
    return gap_to_hero(me) < pixels


def if_hero_facing(me: Sprite) -> bool:
    return hero.faces_right == (me.x >= hero.x)


def if_hero_behind(me: Sprite) -> bool:
    return is_hero_on_left(me) == me.faces_right


def is_hero_on_left(me: Sprite) -> bool:
    """Whether his middle is left of its middle."""
    middle = (width_of(me) >> 1) + me.x
    return hero.x + 7 < middle


def if_hero_above(me: Sprite) -> bool:
    return hero.y < me.y


def if_hero_jumping(me: Sprite) -> bool:
    return hero.jumping


def if_hero_swinging(me: Sprite) -> bool:
    return hero.swinging


def if_count_less_than(me: Sprite, kind: int, most: int) -> bool:
    return count_of(me, kind) < most


def signed(amount: int, is_negative: bool) -> int:
    return -amount % 65536 if is_negative else amount


def magnitude(velocity: int) -> int:
    return -velocity % 65536 if velocity >= NEGATIVE else velocity


def velocity_of(speed: int) -> int:
    return speed << 4 | 61440 if speed >= 128 else speed << 4


def unsigned(amount: int) -> int:
    """Of a signed byte."""
    return -amount % 256 if amount >= 128 else amount


def apart(one: int, other: int) -> int:
    return other - one if one < other else one - other


def moved(start: int, pixels: int, is_back: bool, last: int) -> int:
    """Stops at 0 and at `last`."""
    if is_back:
        return 0 if pixels > start else start - pixels
    return last if start + pixels > last else start + pixels


def frames_to(me: Sprite, x: int, y: int, speed: int) -> int:
    """How long a straight flight takes. Its length is within 3% of the true one."""
    long = apart(me.x, x)
    short = apart(me.y, y)
    if long < short:
        short = long
        long = apart(me.y, y)
    length = long - (long >> 3) + (short >> 1)
    if length < long:
        length = long
    if length == 0 or speed == 0:
        return 1
    return ((length << 4) % 65536 - 1) // speed + 1


def velocity_to(start: int, goal: int, frames: int) -> int:
    return signed((apart(start, goal) << 8) // frames, goal < start)


def drift(me: Sprite) -> None:
    x = (me.x * 256 + me.x_fraction + (me.velocity_x * 256 + me.velocity_x_fraction)) % 65536
    me.x, me.x_fraction = divmod(x, 256)
    y = (me.y * 256 + me.y_fraction + (me.velocity_y * 256 + me.velocity_y_fraction)) % 65536
    me.y, me.y_fraction = divmod(y, 256)


def drift_on_screen(me: Sprite) -> None:
    """A knock-back may have taken it off its course."""
    x = me.x
    y = me.y
    drift(me)
    if me.x > OFF_SIDE and x <= OFF_SIDE:
        me.x = x
    if me.y >= BELOW_SCREEN and y < BELOW_SCREEN:
        me.y = y


def steered(velocity: int, speed: int, is_back: bool) -> int:
    """Takes about half a second from rest to its full speed."""
    forward = (signed(velocity, is_back) + ((speed >> 1) + 1)) % 65536
    full = speed << 4
    if forward < NEGATIVE and forward > full:
        forward = full
    return signed(forward, is_back)


def steer(me: Sprite, x: int, speed: int) -> None:
    across = steered(me.velocity_x * 256 + me.velocity_x_fraction, speed, x < me.x)
    me.velocity_x, me.velocity_x_fraction = divmod(across, 256)
    is_below = (hero.y + 8) % 256 < me.y and me.y < ABOVE_SCREEN
    down = steered(me.velocity_y * 256 + me.velocity_y_fraction, speed, is_below)
    me.velocity_y, me.velocity_y_fraction = divmod(down, 256)
    me.faces_right = across < NEGATIVE


def be_pulled(me: Sprite) -> None:
    down = (me.velocity_y * 256 + me.velocity_y_fraction + me.timer) % 65536
    if down >= NEGATIVE or down <= FASTEST_FALL:
        me.velocity_y, me.velocity_y_fraction = divmod(down, 256)


def move_to(me: Sprite, x: int, y: int) -> None:
    me.x = x
    me.y = y


def move_beside_hero(me: Sprite, ahead: int, down: int) -> None:
    across = ahead if hero.faces_right else -ahead % 256
    x = (hero.x + across) % 256
    has_wrapped = (x < hero.x) != (across >= 128)
    me.x = (hero.x - across) % 256 if has_wrapped or x > RIGHTMOST else x
    me.y = (hero.y + down) % 256


def move_beside(me: Sprite, kind: int, ahead: int, down: int) -> None:
    slot = slot_of_other(me, kind)
    if slot != NONE:
        faces_right = is_facing_right(world.slots[slot])
        me.faces_right = faces_right
        width = width_of(me)
        across = ahead
        if not faces_right:
            across = ((width_of(world.slots[slot]) - width) % 256 - ahead) % 256
        x = x_of(world.slots[slot])
        me.x = moved(x, unsigned(across), across >= 128, 255 - width)
        y = y_of(world.slots[slot])
        me.y = moved(y, unsigned(down), down >= 128, NONE)


def slot_of_other(me: Sprite, kind: int) -> int:
    """That of a sprite of this kind, or `NONE`."""
    for slot in range(8):
        if slot != world.slots.index(me) and id_of(world.slots[slot]) == kind:
            return slot
    return NONE


def is_facing_right(me: Sprite) -> bool:
    return me.faces_right


def x_of(me: Sprite) -> int:
    return me.x


def y_of(me: Sprite) -> int:
    return me.y


def scatter(me: Sprite, across: int, down: int) -> None:
    if across != 0:
        last = 255 - width_of(me)
        me.x = scattered(me, me.x, across, last)
    if down != 0:
        last = (PIT - 1 - height_of(me)) % 256
        me.y = scattered(me, me.y, down, last)


def scattered(me: Sprite, start: int, most: int, last: int) -> int:
    """Every place in reach from 0 to `last` is as likely as another."""
    high = moved(start, most, False, last)
    low = moved(start, most, True, 0)
    if low > high:
        low = high
    luck = roll(me)
    return low + (luck * (high - low + 1) >> 8)


def move_on(me: Sprite) -> None:
    """One frame of the move that it is in, if any."""
    opcode = me.behaviour_byte & 127
    if opcode == LAUNCH:
        fly_on(me)
    elif opcode == LEAP:
        leap_on(me)
    elif opcode == DROP:
        fall_on(me)
    elif opcode == FLY_TO or opcode == DIVE:
        glide_on(me)
    elif opcode == CHASE:
        chase_on(me)
    elif opcode == CIRCLE:
        circle_on(me)


def start_move(me: Sprite, opcode: int) -> None:
    me.behaviour_byte = opcode
    me.started = True
    me.floats = False
    me.x_fraction = 128
    me.y_fraction = 0


def end_move(me: Sprite) -> None:
    me.behaviour_byte = FINISHED_WAIT
    me.started = False


def leap(me: Sprite, height: int, distance: int, aim: int) -> None:
    """Picks a gravity near a quarter of a pixel with which whole frames rise by that height."""
    rising = 1
    pulls = 1
    while pulls < height << 2:
        rising = rising + 1
        pulls = pulls + rising
    me.timer = (height << 8) // pulls % 256
    if me.timer == 0:
        me.timer = USUAL_GRAVITY
    up = me.timer * (rising + 1)
    me.velocity_y, me.velocity_y_fraction = divmod(-up % 65536, 256)
    pixels = unsigned(distance)
    is_left = me.faces_right == (distance >= 128)
    if aim != 0:
        x = x_over_hero(me)
        face_hero(me)
        is_left = x < me.x
        if distance == 0 or apart(x, me.x) < pixels:
            pixels = apart(x, me.x)
    across = (pixels << 8) // ((rising + 1 << 1) % 256)
    me.velocity_x, me.velocity_x_fraction = divmod(signed(across, is_left), 256)
    start_move(me, LEAP)


def leap_on(me: Sprite) -> None:
    across = me.velocity_x * 256 + me.velocity_x_fraction
    faces_right = me.faces_right
    me.faces_right = across < NEGATIVE
    meets_wall = across != 0 and steps_into_wall(me, magnitude(across))
    me.faces_right = faces_right
    be_pulled(me)
    down = me.velocity_y * 256 + me.velocity_y_fraction
    me.heads_down = down < NEGATIVE
    if climbs_into_wall(me, magnitude(down)):
        if down >= NEGATIVE and me.timer != 0:
            me.velocity_y, me.velocity_y_fraction = divmod(0, 256)
        else:
            end_move(me)
    elif me.y >= PIT:
        me.id = NONE
    elif meets_wall and me.timer == 0:
        end_move(me)


def x_over_hero(me: Sprite) -> int:
    """Where its middle would be over his, as far as the screen allows."""
    width = width_of(me)
    x = moved(moved(hero.x, 7, False, 255), width >> 1, True, 0)
    return 255 - width if x > 255 - width else x


def glide(me: Sprite, x: int, y: int, speed: int) -> None:
    frames = frames_to(me, x, y, speed)
    if frames > 255:
        frames = 255
    me.frames_left = frames % 256
    me.velocity_x, me.velocity_x_fraction = divmod(velocity_to(me.x, x, frames), 256)
    me.velocity_y, me.velocity_y_fraction = divmod(velocity_to(me.y, y, frames), 256)
    me.timer = x
    me.cycle = y
    if x != me.x:
        me.faces_right = x > me.x


def fly_to(me: Sprite, x: int, y: int, speed: int) -> None:
    glide(me, x, y, speed)
    start_move(me, FLY_TO)


def dive(me: Sprite, speed: int, kind: int) -> None:
    x = me.x
    y = me.y
    if kind == 0:
        x = x_over_hero(me)
        y = moved(moved(hero.y, 31, False, 255), height_of(me), True, 0)
    else:
        slot = slot_of_other(me, kind)
        if slot != NONE:
            x = x_of(world.slots[slot])
            y = y_of(world.slots[slot])
    glide(me, x, y, speed)
    start_move(me, DIVE)


def glide_on(me: Sprite) -> None:
    drift_on_screen(me)
    me.frames_left = (me.frames_left - 1) % 256
    if me.frames_left == 0:
        me.x = me.timer
        me.y = me.cycle
        end_move(me)


def chase(me: Sprite, frames: int, speed: int) -> None:
    me.frames_left = frames
    me.timer = speed
    me.cycle = width_of(me) >> 1
    me.velocity_x, me.velocity_x_fraction = divmod(0, 256)
    me.velocity_y, me.velocity_y_fraction = divmod(0, 256)
    start_move(me, CHASE)


def chase_on(me: Sprite) -> None:
    x = moved((hero.x + 7) % 256, me.cycle, True, 0)
    steer(me, x, me.timer)
    drift_on_screen(me)
    if me.frames_left != 0:
        me.frames_left = me.frames_left - 1
        if me.frames_left == 0:
            end_move(me)


def circle(me: Sprite, radius: int, frames: int) -> None:
    me.velocity_x = me.x
    me.velocity_y = me.y
    me.velocity_x_fraction = radius
    me.velocity_y_fraction = 0 if me.faces_right else 128
    me.frames_left = 1 if frames == 0 else frames
    me.cycle, me.timer = divmod(65535 // me.frames_left, 256)
    start_move(me, CIRCLE)


def swing(radius: int, angle: int) -> int:
    """The sine of an angle in 1/256 turn, without its sign, times a radius."""
    sine = SINES[64 - apart(angle & 127, 64)]
    return radius * sine + 128 >> 8


def circle_on(me: Sprite) -> None:
    me.frames_left = (me.frames_left - 1) % 256
    to_go = ((me.cycle * 256 + me.timer) * me.frames_left) % 65536
    angle = -to_go % 65536 >> 8
    radius = unsigned(me.velocity_x_fraction)
    is_left = angle ^ me.velocity_y_fraction >= 128
    me.x = moved(me.velocity_x, swing(radius, angle), is_left, OFF_SIDE)
    cosine = swing(radius, (angle + 64) % 256)
    is_far_half = (angle + 64) % 256 >= 128
    away = (radius + cosine) % 256 if is_far_half else (radius - cosine) % 256
    me.y = moved(me.velocity_y, away, me.velocity_x_fraction >= 128, PIT)
    if me.frames_left == 0:
        end_move(me)


def launch(me: Sprite, kind: int, across: int, down: int, speed: int, speed_y: int, gravity: int, aim: int, homing: int) -> None:
    slot = bring_forth(me, kind, across, down)
    if slot != NONE:
        set_off(world.slots[slot], speed, speed_y, gravity, homing)
        fly_or_leap(world.slots[slot])
        if aim != 0:
            take_aim(world.slots[slot])


def drop_prize(me: Sprite, kind: int, across: int, down: int, worth: int) -> None:
    slot = bring_forth(me, kind, across, down)
    if slot != NONE:
        toss(world.slots[slot], worth)


def toss(me: Sprite, worth: int) -> None:
    set_off(me, 0, TOSS, PRIZES_GRAVITY, 0)
    start_move(me, DROP)
    me.value = worth
    if category_of(me) == REWARD:
        me.size = 0


def fall_on(me: Sprite) -> None:
    """Once it has landed it waits for ever, so that its script never starts."""
    leap_on(me)
    if me.behaviour_byte == FINISHED_WAIT:
        me.behaviour_byte = FINISHED_WAIT & 127
        me.frames_left = 0


def set_off(me: Sprite, speed: int, speed_y: int, gravity: int, homing: int) -> None:
    be_born(me)
    me.last_health = me.health
    me.memo = 0
    me.timer = gravity
    me.cycle = homing
    me.frames_left = speed
    me.velocity_x, me.velocity_x_fraction = divmod(signed(velocity_of(speed), not me.faces_right), 256)
    me.velocity_y, me.velocity_y_fraction = divmod(velocity_of(speed_y), 256)


def fly_or_leap(me: Sprite) -> None:
    """A shot flies, and any other kind leaps. Its script waits for that."""
    opcode = LAUNCH if category_of(me) == SHOT else LEAP
    if opcode == LAUNCH and me.timer != 0:
        me.push_frames = bottom_of(me)
    start_move(me, opcode)


def take_aim(me: Sprite) -> None:
    down = me.velocity_y * 256 + me.velocity_y_fraction
    if me.timer != 0 and down >= NEGATIVE:
        frames = (-down % 65536 << 1) % 65536 // me.timer + 1
        across = (apart(me.x, hero.x) << 8) // frames
        if across > me.frames_left << 4:
            across = me.frames_left << 4
        me.velocity_x, me.velocity_x_fraction = divmod(signed(across, hero.x < me.x), 256)
    else:
        y = (hero.y + 8) % 256
        frames = frames_to(me, hero.x, y, me.frames_left)
        if frames < 4:
            return
        me.velocity_x, me.velocity_x_fraction = divmod(velocity_to(me.x, hero.x, frames), 256)
        me.velocity_y, me.velocity_y_fraction = divmod((velocity_to(me.y, y, frames) + down) % 65536, 256)
    face_hero(me)


def fly_on(me: Sprite) -> None:
    if me.cycle != 0:
        me.cycle = me.cycle - 1
        steer(me, hero.x, me.frames_left)
    if me.timer != 0:
        be_pulled(me)
    drift(me)
    if me.x >= OFF_SIDE:
        me.id = NONE
    elif me.y >= BELOW_SCREEN:
        if me.y < ABOVE_SCREEN or me.timer == 0:
            me.id = NONE
    elif me.timer != 0 and me.velocity_y < 128:
        place = (me.y + me.push_frames) % 256 & 240 | me.x + 4 >> 4
        if is_solid_block(me, world.blocks[place]):
            me.y = ((place & 240) - me.push_frames) % 256
            if not starts_dying(me):
                me.id = NONE


def play(me: Sprite, number: int) -> None:
    if has_animations(me):
        step = FIRST_STEP
        while step < step_byte(me, END_OF_STEPS) and step < 252:
            if step_byte(me, step + NUMBER) == number:
                me.step = step
                me.step_start = world.clock
                return
            step = step + STEP_SIZE


def animated_pose(me: Sprite) -> int:
    """The pose of a sprite that has animations. Asking again in the same frame changes nothing."""
    if me.behaviour_byte == NONE:
        return step_byte(me, FIRST_STEP)
    if (me.stun != 0 or me.push < 128) and step_byte(me, HURT_STEP) != 0:
        return hurt_pose(me)
    shown_for = (world.clock - me.step_start) % 256
    if shown_for >= step_byte(me, (me.step + FRAMES) % 256):
        me.step = step_byte(me, (me.step + NEXT) % 256)
        me.step_start = world.clock
    return step_byte(me, me.step)


def hurt_pose(me: Sprite) -> int:
    """Goes by the 8 frames of a weapon's knock-back."""
    step = step_byte(me, HURT_STEP)
    left = -me.stun % 256 & 7
    while True:
        frames = step_byte(me, (step + FRAMES) % 256)
        if frames == 0 or left < frames:
            return step_byte(me, step)
        left = left - frames
        step = step_byte(me, (step + NEXT) % 256)


def shifted(place: int, offset: int) -> int:
    """A place 512 pixels on, so that a box may start off the screen."""
    return place + (offset ^ 128) + 384


def strike(me: Sprite, ahead: int, down: int, width: int, height: int) -> None:
    left = shifted(me.x, ahead)
    if not me.faces_right:
        left = shifted(me.x, 255 - ahead) + width_of(me) + 2 - width
    x = shifted(hero.x, 0)
    if x + HERO_WIDTH < left or x >= left + width:
        return
    top = shifted(me.y, down)
    y = shifted(hero.y, 0)
    if y + HERO_HEIGHT >= top and y < top + height:
        hit_hero(me)


def push_hero(me: Sprite, amount: int) -> None:
    pixels = unsigned(amount) if unsigned(amount) < 15 else 15
    goes_left = is_hero_on_left(me) != (amount >= 128)
    x = moved(hero.x, pixels, goes_left, 240)
    column = (x if goes_left else x + 15) >> 4
    top = hero.y
    if not is_wall(me, column, top) and not is_wall(me, column, (top + 16) % 256) and not is_wall(me, column, (top + 31) % 256):
        hero.x = x


def is_wall(me: Sprite, column: int, y: int) -> bool:
    place = y & 240 | column
    return is_solid_block(me, world.blocks[place])


def flash(me: Sprite) -> None:
    """The hero's next turn ends it, whatever becomes of the sprite."""
    world.grey_flash = True
    world.flashes = True


def heal(me: Sprite, amount: int, limit: int) -> None:
    most = 255 if limit == 0 else limit
    if me.health < most:
        health = me.health + amount if amount < most - me.health else most
        set_health(me, health)


def guard(me: Sprite, sides: int, threat: int) -> None:
    if threat != ONLY_WEAPON:
        me.value = GUARDED | sides & 3
    if threat != ONLY_SPELLS:
        me.guards_front = sides & FRONT != 0
        me.guards_back = sides & BACK != 0


def knock_back(me: Sprite, is_on: int) -> None:
    me.push_frames = STEADY if is_on == 0 else 0


def is_steady(me: Sprite) -> bool:
    return me.push_frames == STEADY


def parries_weapon(me: Sprite) -> bool:
    if me.faces_right == hero.faces_right:
        return me.guards_back
    return me.guards_front


def parries_spell(me: Sprite) -> bool:
    side = BACK if me.faces_right == world.spell_heads_right else FRONT
    return me.value & (252 | side) == GUARDED | side


def stops_weapon(me: Sprite) -> bool:
    """Whether the weapon, which meets it, does nothing. A guard ends the swing."""
    if me.push == DYING:
        return True
    if parries_weapon(me):
        make_sound(me, CLINK)
        hero.swinging = False
        return True
    return is_steady(me) and hero.swing_phase == 2 and hero.swing_timer >= END_OF_SWING


def stops_spell(me: Sprite) -> bool:
    """Whether the spell, which meets it, does nothing. A guard puts the spell out."""
    if me.push == DYING:
        return True
    if parries_spell(me):
        make_sound(me, CLINK)
        world.spell = NONE
        return True
    if is_steady(me) and world.spell < PUSHING_SPELLS:
        me.stun = STUN_FOR_PUSH
    return False


def starts_dying(me: Sprite) -> bool:
    """Whether a killing blow starts its `OnDeath`, in place of the usual death."""
    reaction = find_reaction(me, ON_DEATH, 0)
    if reaction != 0:
        react(me, reaction)
        me.push = DYING
        me.stun = 0
        me.health = 0
        me.last_health = 0
        return True
    note_death(me)
    return False


def note_death(me: Sprite) -> None:
    """Only a death that is over or has given its prize counts, so that none is lost with a hero who dies first."""
    flag_at = find_reaction(me, STAY_DEAD, 0)
    if flag_at != 0:
        flag = script_byte(me, flag_at)
        raise_flag(me, flag, True)


def die(me: Sprite) -> None:
    note_death(me)
    me.hidden = False
    be_killed(me)


def vanish(me: Sprite) -> None:
    if me.push == DYING:
        note_death(me)
    leave_slot(me)


def dismiss(me: Sprite, kind: int) -> None:
    for slot in range(8):
        if slot != world.slots.index(me) and id_of(world.slots[slot]) == kind:
            leave_slot(world.slots[slot])


def id_of(me: Sprite) -> int:
    return me.id


def leave_slot(me: Sprite) -> None:
    me.id = NONE
    me.behaviour_byte = NONE
    clear_flags(me)


def stay_dead(me: Sprite, flag: int) -> None:
    if is_flag_set(me, flag):
        vanish(me)


def say(me: Sprite, dialogue: int) -> None:
    open_dialogue(me, dialogue)


def say_text(me: Sprite, text: int) -> None:
    show_text(me, text)


def special_bit(item: int) -> int:
    for index in range(8):
        if SPECIALS[index] == item:
            return BITS[index]
    return 0


def room_in(list: int) -> int:
    return 8 if list == LAST_LIST else 4


def owns(me: Sprite, item: int) -> bool:
    bit = special_bit(item)
    list = item >> 5
    if bit != 0 or list > LAST_LIST:
        return world.special_items & bit != 0
    room = room_in(list)
    for index in range(room):
        if index < world.list_lengths[list] and world.carried[(list << 2) % 256 + index] == item & 31:
            return True
    return world.selected[list] == item & 31


def if_has_item(me: Sprite, item: int) -> bool:
    return owns(me, item)


def give(me: Sprite, item: int) -> None:
    make_sound(me, GOT_ITEM)
    if me.push == DYING:
        note_death(me)
    bit = special_bit(item)
    list = item >> 5
    world.special_items = world.special_items | bit
    if bit == 0 and (list == LAST_LIST or list < LAST_LIST and not owns(me, item)):
        length = world.list_lengths[list]
        if length < room_in(list):
            world.carried[(list << 2) % 256 + length] = item & 31
            world.list_lengths[list] = length + 1


def if_quest(me: Sprite, quests: int) -> bool:
    return quests & 255 - world.quests == 0


def set_quest(me: Sprite, quests: int) -> None:
    world.quests = world.quests | quests


def is_flag_set(me: Sprite, flag: int) -> bool:
    """Flag 0 is the bit of the quests that no tool uses, so a mantra keeps it."""
    if flag == 0:
        return world.spare_quest
    return world.story_flags[flag >> 3 & 3] & BITS[flag & 7] != 0


def raise_flag(me: Sprite, flag: int, is_up: bool) -> None:
    bit = BITS[flag & 7]
    if flag == 0:
        world.spare_quest = is_up
    elif is_up:
        world.story_flags[flag >> 3 & 3] = world.story_flags[flag >> 3 & 3] | bit
    else:
        world.story_flags[flag >> 3 & 3] = world.story_flags[flag >> 3 & 3] & 255 - bit


def if_flag(me: Sprite, flag: int) -> bool:
    return is_flag_set(me, flag)


def set_flag(me: Sprite, flag: int) -> None:
    raise_flag(me, flag, True)


def clear_flag(me: Sprite, flag: int) -> None:
    raise_flag(me, flag, False)


def lock_room(me: Sprite, block: int, until: int) -> None:
    if until != 0:
        world.locker = ALL_MONSTERS
    elif world.gate_block == 0 or world.locker != ALL_MONSTERS:
        world.locker = me.id
    if world.gate_block == 0:
        world.gate_clock = 0
        world.gate_block = block if block != 0 and is_solid_block(me, block) else wall(me)


def unlock_room(me: Sprite) -> None:
    world.locker = NOBODY


def wall(me: Sprite) -> int:
    """The first solid block from the floor back, or 0."""
    for back in range(FLOOR):
        block = world.blocks[FLOOR - back]
        if block != 0 and block_property(me, block) == SOLID:
            return block
    return 0


def tend_gates(me: Sprite) -> None:
    """Runs on each frame of a locked room, in place of the hero's try at a door."""
    index = world.gate_clock & 15
    if index != 0 and index < 12:
        tend_gate(me, 0, (index << 4) % 256)
        tend_gate(me, 1, (index << 4) % 256 | 15)
    tend_gate(me, 2, index)
    tend_gate(me, 3, index | 192)
    world.gate_clock = (world.gate_clock + 1) % 256
    if world.gate_clock == OPENING or world.gate_clock == OPEN:
        if is_held(me):
            world.gate_clock = CLOSING
        elif world.gate_clock == OPEN:
            world.gate_block = 0


def is_held(me: Sprite) -> bool:
    if count_of(me, world.locker) != 0:
        return True
    for slot in range(8):
        if world.locker != NOBODY and holds_room(world.slots[slot]):
            return True
    return False


def holds_room(me: Sprite) -> bool:
    if me.id == NONE:
        return False
    category = category_of(me)
    return category == BOSS or category == MONSTER and world.locker == ALL_MONSTERS


def tend_gate(me: Sprite, side: int, place: int) -> None:
    rim = (side << 4) % 256 | world.gate_clock & 15
    block = world.blocks[place]
    if block == world.gate_block:
        if world.gate_clock < CLOSING:
            world.rims[rim] = block
        elif world.gate_clock >= OPENING and world.rims[rim] != block:
            set_block(me, place, world.rims[rim])
    elif world.gate_clock < OPENING and not is_solid_block(me, block):
        is_way = block_property(me, block) >= PASSAGE or world.neighbours[side] != NONE and not is_solid_block(me, world.rims[rim])
        if is_way and not holds_hero(me, place):
            world.rims[rim] = block
            set_block(me, place, world.gate_block)


def holds_hero(me: Sprite, place: int) -> bool:
    return (((place << 4) % 256 + 15) % 256 - hero.x) % 256 < 31 and ((place | 15) - hero.y) % 256 < 47
