@behaviour(0x16)
def necron_aides(me: Sprite) -> None:
    """Climbs a ladder in pulls. Once a hit has knocked it off, it walks."""
    if begin(me):
        me.timer = me.cycle = 0
    it = NecronAides
    if me.phase < 128:
        ahead = (me.y + CLIMB_PROBES[me.heads_down]) % 256
        if property_at(me.x, ahead) != it.climbs_on:
            reverse(me)
        if world.clock in (it.reverse_1, it.reverse_2):
            reverse(me)
        pulls = it.climb_speed_1, it.climb_speed_2, it.climb_speed_3, it.climb_speed_4
        drift_vertically(me, pulls[rotate(4)])
    elif not fall(me):
        if world.clock in (it.turn_1, it.turn_2, it.turn_3):
            turn(me)
        step(me, it.walk_speed)


@behaviour(0x17)
def bihoruda(me: Sprite) -> None:
    """Flies diagonally at speeds that swell and fade, and bounces off walls."""
    if begin(me):
        me.timer, me.cycle = 0, Bihoruda.y_start
    step_or_turn(me, wave(me.timer, Bihoruda.x_period, Bihoruda.x_speed))
    climb_or_reverse(me, wave(me.cycle, Bihoruda.y_period, Bihoruda.y_speed))
    me.timer, me.cycle = me.timer + 1, me.cycle + 1


@behaviour(0x18)
def lilith(me: Sprite) -> None:
    """Flutters to a random side, then chases the hero through walls."""
    if begin(me):
        me.timer = me.cycle = me.phase = 0
        me.memo, me.heads_down = Lilith.flutter_frames, True
        me.faces_right = random_number() >= 128
    if me.phase == 0:
        step(me, Lilith.flutter_speed)
        drift_vertically(me, wave(me.cycle, Lilith.bob_period, Lilith.bob_speed))
        reverse_every(me, Lilith.bob_turn)
        me.memo -= 1
        if me.memo == 0:
            me.phase, me.timer, me.cycle = 1, 0, 0
            face_hero(me)
            head_for_hero(me)
        return
    fly_across(me, wave(me.timer, Lilith.chase_period, Lilith.chase_speed))
    me.timer += 1
    if me.timer % Lilith.turn_interval == 0:
        face_hero(me)
    head_for_hero(me)
    fly_vertically(me, Lilith.chase_y_speed)


@behaviour(0x19)
def yuinaru(me: Sprite) -> None:
    """Flies diagonally through walls, at speeds that swell and fade."""
    if begin(me):
        me.timer, me.cycle = 0, Yuinaru.y_start
    fly_across(me, wave(me.timer, Yuinaru.x_period, Yuinaru.x_speed))
    fly_vertically(me, wave(me.cycle, Yuinaru.y_period, Yuinaru.y_speed))
    me.timer, me.cycle = me.timer + 1, me.cycle + 1


@behaviour(0x1A)
def nash(me: Sprite) -> None:
    """Blinks, throws, hides, and appears behind the hero, or in front at the screen's edge.

    He keeps his height, even in a wall. His script starts him in phase 1, so he first throws.
    """
    if begin(me):
        me.timer = Nash.hide_frames
    time_is_up = runs_out(me)
    if me.phase == 0:
        me.hidden = not time_is_up
        if time_is_up:
            next_phase(me, Nash.windup_frames)
            left, right = hero.x - Nash.distance, hero.x + Nash.distance
            if hero.faces_right:
                me.x = left if left >= 0 else right
            else:
                me.x = right if right < 240 else left
    elif me.phase == 1:
        face_hero(me)
        if time_is_up:
            next_phase(me, Nash.attack_frames)
    elif time_is_up:
        me.phase, me.timer = 0, Nash.hide_frames
    elif me.timer == Nash.throw_at:
        throw(me)


@behaviour(0x1F)
def curse(me: Sprite) -> None:
    """Turns the picture grey, then hurts the hero, wherever he is."""
    if begin(me):
        me.timer = Sugata.flash_frames
    if runs_out(me):
        emit_sound(Sounds.hero_hit)
        hurt_hero(me, Sugata.damage)
        finish(me)


@behaviour(0x20)
def giant_bees(me: Sprite) -> None:
    """Shoots to the top, dives at the hero, and hovers after him, through walls."""
    it = GiantBees
    if begin(me):
        me.phase = 0
    if me.phase == 0:
        fly_vertically(me, it.rise_speed)
        if me.y < it.ceiling:
            me.phase, me.timer, me.cycle = 1, 255, 255
            face_hero(me)
            head_for_hero(me)
    elif me.phase == 1 and (me.cycle == 0 or height_from_hero(me) < it.dive_end):
        me.phase, me.timer, me.cycle = 2, 64, 0
    elif me.phase == 1:
        fly_across(me, it.dive_x_speed)
        fly_vertically(me, it.dive_speed * me.cycle / 256)
        me.cycle = max(me.cycle - it.dive_braking, 0)
    else:
        face_hero(me)
        fly_across(me, it.hover_speed)
        fly_vertically(me, wave(me.cycle, it.bob_period, it.bob_speed))
        reverse_every(me, it.bob_turn)
        if me.cycle % it.hover_frames == 0:
            me.phase, me.heads_down = 0, False


@behaviour(0x21)
def naga(me: Sprite) -> None:
    """Faces the hero and bobs on the spot, drifting towards his height."""
    if begin(me):
        me.cycle = me.phase = 0
    face_hero(me)
    climb(me, wave(me.cycle, Naga.bob_period, Naga.bob_speed))
    reverse_every(me, Naga.bob_turn)
    if height_from_hero(me) >= Naga.chase_distance:
        bobs_down = me.heads_down
        head_for_hero(me)
        climb(me, Naga.chase_speed)
        me.heads_down = bobs_down


@behaviour(0x22)
def yareeka(me: Sprite) -> None:
    """Flies level: speeds up, dashes, slows down, and starts over."""
    if begin(me):
        me.timer = me.phase = 0
    if me.phase == 1:
        step_or_turn(me, Yareeka.dash_speed)
        if runs_out(me):
            next_phase(me, Yareeka.slowing_start)
    elif me.phase == 2:
        if surge(me) >= Yareeka.slowing_end:
            me.timer = me.phase = 0
    elif surge(me) >= Yareeka.run_up_frames:
        next_phase(me, Yareeka.dash_frames)


@behaviour(0x23)
def magman(me: Sprite) -> None:
    """Waits off the screen, then stands in front of the hero for a while."""
    if begin(me):
        me.phase, me.timer = 0, Magman.hide_frames
        me.x, me.y = Magman.hide_x, Magman.hide_y
    if me.phase % 2 == 1:
        face_hero(me)
        if runs_out(me):
            next_phase(me, Magman.hide_frames)
            me.x, me.y = Magman.hide_x, Magman.hide_y
    elif runs_out(me):
        next_phase(me, Magman.stay_frames)
        me.x = hero.x + (Magman.distance if hero.faces_right else -Magman.distance)
        me.y = hero.y


@behaviour(0x24)
def spearman(me: Sprite) -> None:
    """Bobs along, and charges while he is near the hero's height."""
    it = Spearman
    if begin(me):
        me.cycle, me.phase = it.bob_start, 0
    me.phase %= 4
    climb(me, wave(me.cycle, it.bob_period, it.bob_speed))
    reverse_every(me, it.bob_turn)
    if me.phase == 0:
        step_or_turn(me, it.patrol_speed)
        if height_from_hero(me) < it.sight:
            next_phase(me, 0)
    elif height_from_hero(me) >= it.sight:
        me.phase = 0
    elif me.phase == 1:
        step_or_turn(me, it.charge_speed)
        if gap_to_hero(me) < it.pass_distance:
            next_phase(me, it.surge_start)
    elif me.phase == 2:
        if surge(me) >= it.pass_end:
            me.phase = 3
    elif surge(me) >= it.recovery_end:
        me.phase, me.timer = 1, 0


@behaviour(0x25)
def muppet(me: Sprite) -> None:
    """Creeps towards the hero, and throws four times in 256 frames."""
    if begin(me):
        me.phase = me.timer = 0
    if fall(me):
        return
    me.timer += 1
    if me.timer in (Muppet.throw_1, Muppet.throw_2, Muppet.throw_3, Muppet.throw_4):
        throw(me)
    face_hero(me)
    step_or_turn(me, Muppet.speed)


@behaviour(0x26)
def winged_skeleton(me: Sprite) -> None:
    """Bobs, and keeps to a spot above and behind the hero."""
    it = WingedSkeleton
    if begin(me):
        me.cycle = me.phase = 0
    face_hero(me)
    climb(me, wave(me.cycle, it.bob_period, it.bob_speed))
    reverse_every(me, it.bob_turn)
    ways = me.faces_right, me.heads_down
    x = (hero.x + (it.spot_x_right if hero.faces_right else it.spot_x_left)) % 256
    y = (hero.y - it.height) % 256
    if x != me.x:
        me.faces_right = x > me.x
        step(me, it.x_speed)
    if y != me.y and (y - me.y) % 256 >= it.slack:
        me.heads_down = y > me.y
        climb(me, it.y_speed)
    me.faces_right, me.heads_down = ways


@behaviour(0x27)
def tamazutsu(me: Sprite) -> None:
    """Hides, rises, stays up, and sinks. Its animation keeps the phase below 4."""
    it = Tamazutsu
    if begin(me):
        me.timer, me.phase = it.hide_frames, 0
    face_hero(me)
    me.hidden = me.phase != 2
    if runs_out(me):
        times = it.rise_frames, it.up_frames, it.sink_frames, it.hide_frames
        next_phase(me, times[min(me.phase, 3)])


@behaviour(0x28)
def swordsman(me: Sprite) -> None:
    """Walks up to the hero. Nearer, it lunges, or runs at him if he jumps."""
    begin(me)
    fall(me)
    gap = gap_to_hero(me)
    if gap == Wolfman.reach:
        me.phase = 0
        return
    face_hero(me)
    if gap > Wolfman.reach:
        step(me, Wolfman.speed)
        me.phase = alternate(8)
    elif hero.jumping:
        step(me, Wolfman.run_speed)
        me.phase = 1 - alternate(4)
    else:
        me.phase = 2 * alternate(Wolfman.lunge_frames)


@behaviour(0x3F)
def buzz(me: Sprite) -> None:
    """Flies across, rising or sinking in spurts, and bounces off walls."""
    it = Hornet
    if begin(me):
        me.phase = me.timer = 0
    spurts = [it.spurt_1, it.spurt_2, it.spurt_3, it.spurt_4]
    spurts += [it.spurt_5, it.spurt_6, it.spurt_7, it.spurt_8]
    step_or_turn(me, it.speed)
    climb_or_reverse(me, spurts[me.timer // 8 % 8])
    me.timer += 1


@behaviour(0x40)
def ishiisu(me: Sprite) -> None:
    """Walks towards the hero, but not off a ledge. Near him, it throws."""
    if begin(me):
        me.phase = 0
    if me.phase % 2 == 1:
        face_hero(me)
        if runs_out(me):
            me.phase += 1
        elif me.timer == Ishiisu.recover_frames:
            throw(me)
    elif abs(me.x - hero.x) >= Ishiisu.range:
        face_hero(me)
        step_or_turn(me, Ishiisu.speed)
        if not has_floor(me):
            me.x = back_to_boundary(me.x, me.faces_right)
            if world.frame_clock % Ishiisu.ledge_turn_interval == 0:
                turn(me)
    elif me.faces_right != hero.faces_right:
        next_phase(me, Ishiisu.windup_frames + Ishiisu.recover_frames)


@behaviour(0x41)
def execution_hood(me: Sprite) -> None:
    """Bobs along for three phases, then faces the hero and throws."""
    it = ExecutionHood
    if begin(me):
        me.cycle = me.phase = 0
    if me.phase % 4 == 3:
        face_hero(me)
        if runs_out(me):
            me.phase, me.cycle = me.phase + 1, 0
            shoot(me, ThrownShot.throws, ThrownShot.throw_x, 0)
        return
    step_or_turn(me, it.speed)
    fly_vertically(me, wave(me.cycle, it.bob_period, it.bob_speed))
    reverse_every(me, it.bob_turn)
    if me.cycle % it.leg_frames == 0:
        next_phase(me, it.pause_frames)
