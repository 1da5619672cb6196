@behaviour(0x02)
def coin(me: Sprite) -> None:
    """Drops, bounces on the spot, and vanishes at an age, in `memo`, of 256."""
    if begin(me):
        me.phase = me.memo = 0
        me.faces_right = me.floats = me.hidden = False
        me.heads_down = Coin.start_flags >= 128
    me.memo += 1
    if me.memo == 0:
        me.kind = None
    elif me.phase != 0:
        climb(me, wave(me.cycle, Coin.bounce_period, Coin.bounce_speed))
        reverse_every(me, Coin.bounce_turn)
    elif climb(me, Coin.fall_speed):
        me.phase, me.cycle, me.heads_down = 1, Coin.bounce_start, False


@behaviour(0x03)
def rock(me: Sprite) -> None:
    """Falls ever faster, shakes where it lands, and crumbles."""
    if begin(me):
        me.size, me.cycle, me.phase = Rock.size_class, 0, 0
    if me.phase == 1:
        me.y += 2 if me.timer % 2 else -2
        if runs_out(me):
            next_phase(me, Rock.crumble_frames)
    elif me.phase == 2:
        if runs_out(me):
            me.kind = None
    else:
        me.heads_down = True
        if climb(me, me.cycle * Rock.gravity):
            next_phase(me, Rock.shake_frames)
            emit_sound(Rock.landing_sound)
        elif me.cycle + 1 < Rock.speed_up_frames:
            me.cycle += 1


@behaviour(0x07, 0x08)
def monster_death(me: Sprite) -> None:
    """Bursts, leaves the dead sprite's drop, and vanishes."""
    if begin(me):
        me.timer = 0
    me.timer += 1
    if me.timer >= MonsterDeath.frames:
        leave_drop(me)
        me.kind = None


@behaviour(0x3E)
def boss_death(me: Sprite) -> None:
    """Blasts around the spot, some of which leave the boss's drop."""
    if begin(me):
        me.timer = me.phase = 0
    me.timer += 1
    if me.timer < BossDeath.blast_frames:
        return
    me.phase += 1
    if me.phase >= BossDeath.blasts:
        me.kind = None
        return
    me.x, me.y = me.x + BLAST_STEPS_X[me.phase], me.y + BLAST_STEPS_Y[me.phase]
    me.timer = 0
    emit_sound(Sounds.sprite_dies)
    if me.phase <= BossDeath.drop_count:
        leave_drop(me)


@behaviour(0x1B, 0x1C)
def straight_shot(me: Sprite) -> None:
    """Flies the way it faces, through walls, and vanishes at the edge."""
    begin(me)
    if fly_across(me, StraightShot.speed):
        me.kind = None


@behaviour(0x1D)
def aimed_shot(me: Sprite) -> None:
    """Flies at the slope towards the hero, and vanishes at a wall."""
    if begin(me):
        me.memo = 0
        head_for_hero(me)
        across, down = gap_to_hero(me), height_from_hero(me)
        short, long = min(across, down), max(across, down)
        # Point-blank, the game divides by zero.
        slow = 2 * (256 * short // long if long else 32767) / 256
        if down < across:
            me.speed_x, me.speed_y = float(AimedShot.x_speed), slow
        else:
            me.speed_x, me.speed_y = slow, float(AimedShot.y_speed)
    if step(me, me.speed_x) or climb(me, me.speed_y):
        me.kind = None
    elif world.clock % AimedShot.pose_frames == 0:
        me.memo = (me.memo + 1) % 3


@behaviour(0x29, 0x2A)
def timed_item(me: Sprite) -> None:
    """Falls to the floor. It is not there while one of its kind is working."""
    name = "ointment" if me.behaviour == 0x29 else "glove"
    if not me.started and name in hero.has:
        me.kind = None
    else:
        begin(me)
        fall(me)


@behaviour(0x2B, 0x2C, 0x2D, 0x2E, 0x2F, 0x30, 0x31)
def prize(me: Sprite) -> None:
    """Hides while its guard lives. Gear that he has already empties the screen."""
    name, guard = {
        0x2B: ("battle-suit", Prizes.battle_suit_guard),
        0x2C: ("battle-helmet", Prizes.battle_helmet_guard),
        0x2D: ("dragon-slayer", Prizes.dragon_slayer_guard),
        0x2E: ("quest-mattock", Prizes.mattock_guard),
        0x2F: ("quest-wing-boots", Prizes.wing_boots_guard),
        0x30: ("black-onyx", Prizes.black_onyx_guard),
        0x31: ("pendant", Prizes.pendant_guard),
    }[me.behaviour or 0]
    if me.started or not (name in hero.has or has_best_gear(name)):
        return lie_in_wait(me, guarded=count(guard) > 0)
    for gone in world.slots if me.behaviour in (0x2B, 0x2C, 0x2D) else [me]:
        gone.kind = None


@behaviour(0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0x38)
def rare_item(me: Sprite) -> None:
    """Is there on some visits only, and hides while any monster lives."""
    if not me.started:
        world.visits += 1  # all rare items share this count
        if world.visits < Prizes.rare_visits:
            me.kind = None
            return
        world.visits = 0
    kinds = [other.kind for other in world.slots if other.kind is not None]
    lie_in_wait(me, guarded=any(CATEGORY_OF[kind] == "monster" for kind in kinds))


@behaviour(0x3D)
def magical_rod(me: Sprite) -> None:
    """Stays where it is, unless the hero has one."""
    if "magical-rod" in hero.has:
        me.kind = None


@behaviour(0x39)
def fountain(me: Sprite) -> None:
    """Hides until all three springs flow."""
    lie_in_wait(me, guarded=len(world.flowing) < 3)


@behaviour(0x3A, 0x3B, 0x3C)
def spring(me: Sprite) -> None:
    """Hides until it flows, wells up in four poses, and then stays in phase 2."""
    if begin(me):
        me.phase = 0
    name = {0x3A: "fortress", 0x3B: "sky", 0x3C: "joker"}[me.behaviour or 0]
    if me.phase == 0 and name in world.flowing:
        me.phase, me.timer, me.cycle = 1, 0, 0
    me.hidden = me.phase == 0
    if me.phase == 1:
        me.cycle += 1
        if me.cycle % Springs.pose_frames == 0:
            me.timer += 1
            me.phase = 2 if me.timer >= 4 else 1
