@behaviour(0x00, 0x14)
def walk(me: Sprite) -> None:
    """Walks, and stops at a wall. With 0x14 it floats, until its next 0x00."""
    if begin(me):
        me.timer, me.cycle = read(me), read(me)
        me.floats = me.behaviour == 0x14
    fall(me)
    step(me, me.cycle + me.timer / 256)
    count_down(me)


@behaviour(0x01)
def wait(me: Sprite) -> None:
    """Stays where it is, even in the air."""
    begin(me)
    count_down(me)


@behaviour(0x04)
def patrol(me: Sprite) -> None:
    """Walks, and turns at a wall or ledge. While it falls, its time stands still."""
    if begin(me):
        me.timer, me.cycle = read(me), read(me)
    if fall(me):
        turn(me)
    else:
        step_or_turn(me, me.cycle + me.timer / 256)
        count_down(me)


@behaviour(0x05, 0x0B)
def nothing(me: Sprite) -> None:
    """Does nothing, and never finishes."""


@behaviour(0x09)
def hop(me: Sprite) -> None:
    """Jumps the way it faces, and finishes when it lands. `memo` is the mode."""
    if begin(me):
        me.speed_x, me.memo = read_speed(me), read(me)
        me.frames_left, me.heads_down, me.cycle = 0, False, HOP_STARTS[me.memo]
    half = 256 >> HOP_SHAPES[me.memo]
    top = half * 2 ** HOP_SCALES[me.memo] / 256
    step(me, me.speed_x)
    if climb(me, wave(me.cycle, 2 * half, top)) and me.heads_down:
        return finish(me)
    me.cycle += 1
    if me.cycle % half == 0:
        if not me.heads_down:
            me.heads_down = True
        elif me.cycle >= HOP_LIMITS[me.memo]:
            me.cycle -= 1


@behaviour(0x11)
def fly(me: Sprite) -> None:
    """Flies the way it faces and heads, through walls."""
    if begin(me):
        me.speed_x, me.speed_y = read_speed(me), read_speed(me)
    fly_across(me, me.speed_x)
    fly_vertically(me, me.speed_y)
    count_down(me)


@behaviour(0x12)
def swoop(me: Sprite) -> None:
    """Flies in a wave. `memo` is its shape; `cycle` goes on from where it was."""
    if begin(me):
        me.speed_x, me.memo, me.heads_down = read_speed(me), read(me), True
    half = 256 >> SWOOP_SHAPES[me.memo]
    step_or_turn(me, me.speed_x)
    climb(me, wave(me.cycle, 2 * half, half * 2 ** SWOOP_SCALES[me.memo] / 256))
    me.cycle += 1
    if me.cycle % (2 * half) == 0:
        reverse(me)
    else:
        count_down(me)


@behaviour(0x13)
def rise_or_sink(me: Sprite) -> None:
    """Flies the way it heads, and reverses at a floor or ceiling."""
    if begin(me):
        me.speed_y = read_speed(me)
    climb_or_reverse(me, me.speed_y)
    count_down(me)


@behaviour(0x15)
def stand(me: Sprite) -> None:
    """Stands still, or falls."""
    begin(me)
    fall(me)
    count_down(me)


@behaviour(0x1E)
def pass_a_frame(me: Sprite) -> None:
    """Does nothing for one frame."""
    finish(me)
