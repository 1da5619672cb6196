def react(me: Sprite) -> None:
    """Sends a sprite that has lost health to the first reaction that applies."""
    if me.behaviour is None and me.finished:  # its first frame
        me.repeats = [0] * 4
        me.last_health = me.lowest_health = me.health
    is_hurt, lowest = me.health < me.last_health, me.lowest_health
    me.last_health, me.lowest_health = me.health, min(me.health, lowest)
    if not is_hurt or me.kind is None:
        return
    head = Sprite()  # reads the script from its start
    wake(head, me.kind)
    while (opcode := read(head)) in (0x58, 0x59):  # OnHealthBelow, OnHit
        applies = opcode == 0x59 or me.health < read(head) <= lowest
        label = read_address(head)
        if applies:
            me.script, me.behaviour, me.repeats = label, 1, [0] * 4
            finish(me)
            return


def run_added(me: Sprite, opcode: int) -> None:
    if opcode == 0x42:  # Repeat
        times, counter, label = read(me), read(me), read_address(me)
        me.repeats[counter] += 1
        if me.repeats[counter] < times:
            me.script = label
            finish(me)
        else:
            me.repeats[counter] = 0
    elif opcode in (0x43, 0x44):  # Shoot, Spawn
        kind, across, down = read(me), read(me), read(me)
        if not me.faces_right:
            across = SIZE_WIDTHS[me.size] - SIZE_WIDTHS[SIZES[kind]] - across
        if new := spawn(kind, me.x + across, me.y + down):
            new.faces_right = me.faces_right
            new.health, new.value = FULL_HEALTHS[kind], 0
    elif opcode in (0x4F, 0x50):  # PlaySound, PlayMusic
        read(me)
    elif opcode == 0x51:  # SetField
        setattr(me, ("x", "y", "health", "value")[read(me)], read(me))
    elif opcode == 0x52:  # Face
        me.faces_right = read(me) == 1
    elif opcode in (0x53, 0x54):  # Hide, Show
        me.hidden = opcode == 0x53
    elif opcode == 0x55:  # MoveTo
        me.x, me.y = read(me), read(me)
    elif opcode == 0x56:  # MoveBesideHero
        ahead = (read(me) + 128) % 256 - 128
        across = ahead if hero.faces_right else -ahead
        me.x = hero.x + across if 0 <= hero.x + across <= 224 else hero.x - across
        me.y = hero.y + read(me)
    elif opcode in (0x58, 0x59):  # the reactions, which the script passes by
        me.script += 3 if opcode == 0x58 else 2
    else:
        is_so, yes, no = holds(me, opcode), read_address(me), read_address(me)
        me.script = yes if is_so else no
        finish(me)


def holds(me: Sprite, opcode: int) -> bool:
    """Makes a test, and reads its operands up to the two labels."""
    if opcode == 0x40:  # IfHealthLessThan
        return me.health < read(me)
    if opcode == 0x41:  # IfChance
        return roll() < read(me)
    if opcode in (0x45, 0x46):  # IfWallAhead, IfLedgeAhead
        ahead = Sprite()
        ahead.x = me.x + read(me) * (1 if me.faces_right else -1)
        ahead.y, ahead.size, ahead.faces_right = me.y, me.size, me.faces_right
        return step(ahead, 0) if opcode == 0x45 else not has_floor(ahead)
    if opcode == 0x47:  # IfOnFloor
        return has_floor(me)
    if opcode == 0x48:  # IfHeroWithin
        return gap_to_hero(me) < read(me)
    if opcode == 0x49:  # IfHeroFacing
        return hero.faces_right == (me.x >= hero.x)
    if opcode == 0x4A:  # IfHeroAbove
        return hero.y < me.y
    if opcode == 0x4B:  # IfHeroJumping
        return hero.jumping
    if opcode == 0x4C:  # IfHeroSwinging
        return hero.swinging
    if opcode == 0x4D:  # IfCountLessThan
        return count(read(me)) < read(me)
    if opcode == 0x4E:  # IfQuest
        return read(me) & ~world.quests == 0
    raise ValueError(f"{opcode} is no opcode")


def roll() -> int:
    """0 to 99, from a xorshift generator of 16 bits."""
    while True:
        state = world.chance or 1
        state ^= state << 7 & 0xFFFF
        state ^= state >> 9
        world.chance = state ^ state << 8 & 0xFFFF
        number = (world.chance >> 8 ^ world.clock ^ world.random_position) % 128
        if number < 100:
            return number
