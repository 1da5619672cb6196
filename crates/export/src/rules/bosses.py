@behaviour(0x06)
def snake(me: Sprite) -> None:
    """Sways three segments, and nods if the hero is near: `cycle` says so."""
    head = world.segments[2]
    if me.phase >= 128 and me.timer == 0:  # dying, it stretches out
        segments = enumerate(world.segments)
        bent = [it for at, it in segments if it.x <= (me.x + 16 * at + 15) % 256]
        for segment in bent:
            segment.x += 1
        if not bent:
            me.timer, me.memo = 1, 0
    elif me.phase >= 128:  # and turns into blocks
        if me.memo % 16 == 0:
            part = [me, *world.segments][me.memo // 16]
            world.blocks[part.y // 16 * 16 + part.x // 16] = SNAKE_BLOCKS[world.area]
        me.memo += 1
        if me.memo >= 64:
            me.kind = None
    elif me.phase == 3 and me.cycle:  # its head goes down, rests, goes up, rests
        down = (1, 0, -1, 0)[me.memo % 4]
        head.x, head.y = head.x - down, head.y + down
        if runs_out(me):
            me.timer = Snake.rest_frames if down else Snake.nod_frames
            me.memo += 1
    else:
        me.phase %= 4
        right = me.phase in (0, 3)
        number = (SNAKE_SWAY_RIGHT if right else SNAKE_SWAY_LEFT)[me.timer // 8 % 8]
        if number:
            world.segments[number - 1].x += 1 if right else -1
        else:  # a bug: the game changes the byte with the properties of two blocks
            its = world.properties = world.properties.copy()
            byte = (its[120] + 16 * its[121] + (1 if right else -1)) % 256
            its[121], its[120] = divmod(byte, 16)
        me.timer += 1
        if me.timer >= Snake.sway_frames:
            me.cycle = int(abs(me.x - hero.x) < Snake.range)
            next_phase(me, Snake.nod_frames if me.cycle else 0)
            me.memo = 0 if me.cycle else me.memo


@behaviour(0x0A)
def ripasheiku(me: Sprite) -> None:
    """Waits, flies up, dives, sits and fires, and flies up again.

    It sets nothing up, and so goes on with the phase and timers that it finds.
    """
    it = Ripasheiku
    if me.phase == 1:
        step_or_turn(me, it.speed)
        me.heads_down = False
        if me.y < it.ceiling:
            me.phase, me.timer, me.cycle = 2, 0, 255
            return face_hero(me)
        take_off = wave(me.cycle, it.take_off_period, it.take_off_speed)
        if not climb(me, take_off if me.cycle < 128 else it.rise_speed):
            me.cycle += 1
            if me.cycle % it.take_off_frames == 0:
                me.cycle = 255
    elif me.phase == 2:
        step_or_turn(me, it.speed)
        if dive_is_over(me, it.dive_speed, it.dive_braking):
            me.phase = 3
            me.timer = me.cycle = me.memo = it.sit_frames
            face_hero(me)
    else:
        if me.phase != 0 and world.clock % it.shot_interval == it.shot_interval // 2:
            right = it.shot_x_right if me.faces_right else it.shot_x_left
            shoot(me, BossShot.fires, right, it.shot_y)
        face_hero(me)
        if runs_out(me):
            me.phase, me.cycle = 1, 0


@behaviour(0x0C)
def borabohra(me: Sprite) -> None:
    """Rises, then glides towards the hero at a speed that swells and fades."""
    if begin(me):
        me.size, me.timer, me.phase = Borabohra.size_class, 0, 0
    if me.phase % 2 == 1:
        step(me, wave(me.timer, Borabohra.period, Borabohra.speed))
        me.timer += 1
        face_hero(me)
    else:
        me.timer += 1
        if me.timer >= Borabohra.rise_frames:
            me.phase += 1
            face_hero(me)


@behaviour(0x0D)
def pakukame(me: Sprite) -> None:
    """Stays put, and spits out minions while there are few enough."""
    it = Pakukame
    if begin(me):
        me.size, me.timer, me.phase = it.size_class, 0, 0
    if me.phase == 0:
        me.timer += 1
        if me.timer >= it.delay_frames and has_room_for(it.minion, it.most_minions):
            me.phase = 1
            emit_sound(it.spit_sound)
    elif world.clock % it.step_frames == 0:
        me.phase += 1
        if me.phase == 3:
            y = me.y + it.minion_y
            if minion := spawn(it.minion, me.x + it.minion_x + y // 256, y):
                minion.health = FULL_HEALTHS[it.minion]
        elif me.phase >= 5:
            me.timer = me.phase = 0


@behaviour(0x0E)
def zorugeriru(me: Sprite) -> None:
    """Stays put, and drops rocks from above the hero."""
    it = Zorugeriru
    if begin(me):
        me.size, me.timer, me.phase = it.size_class, 0, 0
    # With no room for a rock, it looks again after a whole power of two of frames.
    retry = max(16, 1 << (it.rest_frames - 1).bit_length())
    if me.phase % 2 == 0:
        me.timer -= 1
        if me.timer % retry == 0 and has_room_for(it.rock, it.most_rocks):
            next_phase(me, 0)
        return
    me.timer += 1
    if me.timer >= it.windup_frames:
        next_phase(me, it.rest_frames)
        is_overhead = me.x <= hero.x < (me.x + it.head_width) % 256
        spawn(it.rock, hero.x - (it.sidestep if is_overhead else 0), it.rock_y)


@behaviour(0x0F)
def king_grieve(me: Sprite) -> None:
    """Dives forward, hovers and fires, rises to the top, rests, and dives again."""
    it = KingGrieve
    if begin(me):
        me.size, me.cycle, me.timer, me.phase = it.size_class, 255, 0, 0
    if me.phase % 4 == 0:
        step(me, it.speed)
        if dive_is_over(me, it.dive_speed, it.dive_braking):
            next_phase(me, it.hover_frames)
    elif me.phase % 4 == 2:
        me.heads_down = False
        if climb(me, it.rise_speed) or me.y < it.ceiling:
            next_phase(me, it.rest_frames)
    else:
        if me.phase % 4 == 1 and world.clock % it.shot_interval == 0:
            right = it.shot_x_right if me.faces_right else it.shot_x_left
            shoot(me, BossShot.fires, right, it.shot_y)
        face_hero(me)
        if runs_out(me):
            me.phase, me.cycle = me.phase + 1, 255


@behaviour(0x10)
def shadow_eura(me: Sprite) -> None:
    """Strides towards the hero and fires, with rests. `memo` is his pose."""
    it = ShadowEura
    if begin(me):
        me.size, me.timer = it.size_class, it.walk_steps
        me.memo = me.cycle = me.phase = 0
        emit_music(it.theme)
    face_hero(me)
    if me.phase % 2 == 1:
        if runs_out(me):
            next_phase(me, it.walk_steps)
        return
    me.cycle += 1
    if me.cycle % it.step_frames == 0:
        me.memo = me.memo + 1 if me.memo + 1 < it.poses else 0
        if me.memo in (it.shot_pose_1, it.shot_pose_2):
            right = it.shot_x_right if me.faces_right else it.shot_x_left
            shoot(me, it.shot, right, it.shot_y)
        step(me, EURA_STRIDES[me.memo])
        if runs_out(me):
            next_phase(me, it.rest_frames)
