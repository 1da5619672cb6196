def face_hero(me: Sprite) -> None:
    if hero.x != me.x:
        me.faces_right = hero.x > me.x


def head_for_hero(me: Sprite) -> None:
    if hero.y != me.y:
        me.heads_down = hero.y > me.y


def turn(me: Sprite) -> None:
    me.faces_right = not me.faces_right


def reverse(me: Sprite) -> None:
    me.heads_down = not me.heads_down


def gap_to_hero(me: Sprite) -> int:
    """The pixels between its side and his, or 0 if they overlap."""
    width = SIZE_WIDTHS[me.size] if me.x < hero.x else 16
    return max(abs(me.x - hero.x) - width, 0)


def height_from_hero(me: Sprite) -> int:
    return abs(me.y - hero.y)


def property_at(x: int, y: int) -> int:
    """Of the block under a pixel. An x past 255 runs on into the next row."""
    return world.properties[world.blocks[(y // 16 * 16 + x // 16) % 256]]


def is_solid(x: int, y: int) -> bool:
    return SOLID_PROPERTIES[property_at(x, y)] != 0


def along(start: int, length: int) -> range:
    """A pixel in each block that a side is tested against."""
    more = length // 16 + (1 if start % 16 else 0)
    return range(start, start + 16 * more + 1, 16)


def back_to_boundary(place: int, increasing: bool) -> int:
    """Where a move that met a block is undone to. The fraction stays."""
    return place // 16 * 16 + (0 if increasing else 16)


def drift_across(me: Sprite, speed: float) -> None:
    """Moves the way it faces, whatever is there."""
    change = int(speed * 256) * (1 if me.faces_right else -1)
    me.x, me.x_fraction = divmod(me.x * 256 + me.x_fraction + change, 256)


def drift_vertically(me: Sprite, speed: float) -> None:
    """Moves the way it heads, whatever is there."""
    change = int(speed * 256) * (1 if me.heads_down else -1)
    me.y, me.y_fraction = divmod(me.y * 256 + me.y_fraction + change, 256)


def step(me: Sprite, speed: float) -> bool:
    """Moves the way it faces, and says whether a wall or the edge stopped it."""
    drift_across(me, speed)
    side = me.x + SIZE_WIDTHS[me.size] if me.faces_right else me.x
    blocked = side > (255 if me.faces_right else 240) or any(
        is_solid(side, y) for y in along(me.y, SIZE_HEIGHTS[me.size])
    )
    if blocked:
        me.x = back_to_boundary(me.x, me.faces_right)
    return blocked


def step_or_turn(me: Sprite, speed: float) -> None:
    if step(me, speed):
        turn(me)


def end_is_in_wall(me: Sprite, down: bool) -> bool:
    end = (me.y + SIZE_HEIGHTS[me.size]) % 256 if down else me.y
    return end >= 240 or any(
        is_solid(x, end) for x in along(me.x, SIZE_WIDTHS[me.size])
    )


def climb(me: Sprite, speed: float) -> bool:
    """Moves the way it heads, and says whether a floor or ceiling stopped it."""
    drift_vertically(me, speed)
    blocked = end_is_in_wall(me, me.heads_down)
    if blocked:
        me.y = back_to_boundary(me.y, me.heads_down)
    return blocked


def climb_or_reverse(me: Sprite, speed: float) -> None:
    if climb(me, speed):
        reverse(me)


def fly_across(me: Sprite, speed: float) -> bool:
    """Moves through walls, and says whether it turned at the screen's edge."""
    drift_across(me, speed)
    if me.x < 240:
        return False
    me.x = back_to_boundary(me.x, me.faces_right)
    turn(me)
    return True


def fly_vertically(me: Sprite, speed: float) -> None:
    """Moves through walls, and reverses at the screen's edge."""
    drift_vertically(me, speed)
    if me.y >= 224:
        me.y = back_to_boundary(me.y, me.heads_down)
        reverse(me)


def has_floor(me: Sprite) -> bool:
    """Whether a solid block or a ladder lies under its leading foot."""
    x = (me.x + FOOT_PROBES[me.faces_right]) % 256
    y = (me.y + SIZE_HEIGHTS[me.size] + 1) % 256
    return is_solid(x, y) or property_at(x, y) == 2


def fall(me: Sprite) -> bool:
    """Falls for one frame if it has no floor, and says whether it did."""
    if me.floats or has_floor(me):
        return False
    me.y += Sprites.fall_speed
    if me.y >= Sprites.pit:
        me.kind = None
    elif end_is_in_wall(me, down=True):
        me.y = back_to_boundary(me.y, increasing=True)
    return True


def wave(time: int, period: int, top: float) -> float:
    """A speed that climbs from 0 almost to `top` in half a period, and falls again."""
    time %= period
    return min(time, period - 1 - time) * top / (period // 2)


def reverse_every(me: Sprite, frames: int) -> None:
    """Counts `cycle` up, and reverses after each so many frames of it."""
    me.cycle += 1
    if me.cycle % frames == 0:
        reverse(me)


def dive_is_over(me: Sprite, speed: float, braking: int) -> bool:
    """Dives for a frame, ever slower. `cycle` is what is left of 256 parts of speed."""
    me.heads_down = True
    if climb(me, speed * me.cycle / 256):
        return True
    has_stopped = me.cycle < braking
    me.cycle -= braking
    return has_stopped


def surge(me: Sprite) -> int:
    """Flies level at a speed that swells and fades, and gives the timer's new value."""
    step_or_turn(me, wave(me.timer, Yareeka.surge_period, Yareeka.surge_speed))
    me.timer += 1
    return me.timer


def shoot(me: Sprite, kind: int, right: int, down: int) -> None:
    if shot := spawn(kind, me.x + right, me.y + down):
        shot.faces_right = me.faces_right


def throw(me: Sprite) -> None:
    shoot(me, ThrownShot.throws, ThrownShot.throw_x, ThrownShot.throw_y)


def count(kind: int | None) -> int:
    return sum(other.kind == kind for other in world.slots)


def has_room_for(kind: int, most: int) -> bool:
    return count(None) > 0 and count(kind) < most


def alternate(frames: int) -> int:
    """0 and 1 in turn, each for so many frames."""
    return world.clock // frames % 2


def rotate(frames: int) -> int:
    """0 to 3 in turn, each for so many frames."""
    return world.clock // frames % 4


def uncoil(me: Sprite) -> None:
    """Stands the snake's segments on top of one another."""
    me.size = me.timer = me.cycle = me.phase = 0
    y = me.y
    for segment in world.segments:
        y = y % 256 - (17 if y < 0 else 16)
        segment.x, segment.y = me.x, y


def leave_drop(me: Sprite) -> None:
    """Leaves the coin or bread of the dead sprite whose kind is in `memo`."""
    drop = Vanished.drop if me.memo == 255 else DROPS[me.memo]
    free = [other for other in world.slots if other.kind is None]
    if free and drop < 64:
        new = free[-1]
        new.x, new.y, new.size, new.value = me.x, me.y, SIZES[2], DROP_VALUES[drop]
        new.stun = 0
        wake(new, 2 if drop < 48 else 1)
        if new.kind == 2:
            emit_sound(Sounds.coin_drops)
        emit_of(new, "spawn", parent=world.turn)


def lie_in_wait(me: Sprite, guarded: bool) -> None:
    if begin(me):
        me.phase = 0
    me.hidden = guarded
