BUTTON_A, BUTTON_B = 128, 64
BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT = 8, 4, 2, 1


def play_frame(buttons: int) -> None:
    """One frame of the whole game, with these buttons held. `start` comes first."""
    begin_frame()
    hero.pressed, hero.buttons = buttons & ~hero.buttons, buttons
    swing_weapon()
    climb_jump_or_fall()
    walk_hero()
    recover_from_hit()
    if not world.leaving:
        if try_door() == "region":
            return
        wear_floor()
        push_stone()
        try_passage()
    hold_gear()
    cast_and_fly()
    use_item()
    run_sprites()
    run_timers()
    run_screen_event()
    if world.leaving and not hero.dead:
        finish_crossing()


def holds(any_of: int) -> bool:
    return hero.buttons & any_of != 0


def presses(any_of: int) -> bool:
    """Whether one of them is held now, and was not on the frame before."""
    return hero.pressed & any_of != 0


def shift_hero_x(pixels: float) -> bool:
    """Moves him, whatever is there, and says whether his x wrapped."""
    x, hero.x_fraction = divmod(hero.x * 256 + hero.x_fraction + int(pixels * 256), 256)
    hero.x = x % 256
    return x != hero.x


def shift_hero_y(pixels: float) -> bool:
    y, hero.y_fraction = divmod(hero.y * 256 + hero.y_fraction + int(pixels * 256), 256)
    hero.y = y % 256
    return y != hero.y


def boundary_after(place: int) -> int:
    return (place + 15) // 16 * 16 % 256


def hero_is_blocked(side: str) -> bool:
    """Whether a block touches that side. At an edge, the next screen's rim decides."""
    if side in ("left", "right"):
        x = hero.x - 1 if side == "left" else hero.x + 16
        rows = range(hero.y, hero.y + (48 if hero.y % 16 else 32), 16)
        if 0 <= x < 256:
            blocked = any(is_solid(x, y) for y in rows)
        else:
            blocked = any(rim_is_solid(side, y // 16) for y in rows)
    else:
        y = (hero.y - 1 if side == "top" else hero.y + 32) % 256
        if y >= (240 if side == "top" else 208):
            columns = (hero.x // 16, (hero.x + 15) // 16)
            blocked = any(rim_is_solid(side, column) for column in columns)
        else:  # his head and feet are the middle eight pixels
            x = (hero.x + 4) % 256
            blocked = is_solid(x, y) or (4 <= hero.x % 16 < 12 and is_solid(x + 16, y))
    hero.felt_something = blocked
    return blocked


def rim_is_solid(side: str, index: int) -> bool:
    block = (world.rims + [0])[16 * SIDES.index(side) + index]
    return SOLID_PROPERTIES[world.properties[block]] != 0


def place_at(x: int, y: int) -> int:
    """The index in `world.blocks` of the block under a pixel."""
    return y % 256 // 16 * 16 + x % 256 // 16


def property_in(place: int) -> int:
    return world.properties[world.blocks[place]]


def find_behind_hero(y: int, wanted: tuple[int, ...]) -> tuple[int, bool]:
    """Looks for a property behind his middle. Also gives the last place looked at."""
    place = place_at(hero.x + 7, y)
    if property_in(place) not in wanted and hero.x % 16 == 8:
        place = (place + 1) % 256
    return place, property_in(place) in wanted


def wants_ladder() -> bool:
    return hero.at_ladder and holds(BUTTON_UP | BUTTON_DOWN)


def is_climbing() -> bool:
    is_on_it = hero.x % 16 == 0 or not hero.falling
    return hero.at_ladder and hero.holds_ladder and is_on_it


def is_hovering() -> bool:
    return hero.flying and holds(BUTTON_A)


def is_in_the_air() -> bool:
    return hero.jumping or hero.falling


def swing_weapon() -> None:
    """B starts a swing of three phases, even with no weapon. The last two hit."""
    if not hero.swinging:
        if not presses(BUTTON_B) or is_climbing():
            hero.swing_spent = False
            return
        if hero.swing_spent:
            return
        hero.swinging = hero.swing_spent = True
        hero.swing_timer = hero.swing_phase = 0
    hero.swing_timer += 1
    if hero.swing_timer >= SWING_FRAMES[hero.swing_phase]:
        hero.swing_timer = 0
        if hero.swing_phase < 2:
            hero.swing_phase += 1
        else:
            hero.swinging = False


def feel_for_ladder() -> int:
    """Looks behind his head and his feet, and gives the last place looked at."""
    place, hero.at_ladder = find_behind_hero(hero.y, LADDERS)
    if not hero.at_ladder:
        place, hero.at_ladder = find_behind_hero(hero.y + 31, LADDERS)
    hero.felt_something = property_in(place) != 0
    hero.holds_ladder = hero.holds_ladder and hero.at_ladder
    return place


def climb_jump_or_fall() -> None:
    """His move up or down, which comes before his move across."""
    place = feel_for_ladder()
    may_climb = is_hovering()
    if not may_climb and wants_ladder():
        hero.holds_ladder, may_climb = True, hero.x % 16 == 0
    if may_climb and holds(BUTTON_UP | BUTTON_DOWN):
        return climb_hero(down=holds(BUTTON_DOWN))

    if hero.jump_step >= 32:
        hero.jumping = False
    # A bug: in the map's first three places, the game feels for a floor on another side.
    if not hero.jumping and not hero_is_blocked(SIDES[min(place, 3)]):
        if reaches_for_ledge():
            if hero.ledge_frames < 8:
                hero.ledge_frames += 1
                return jump_hero()
            hero.ledge_frames = 0
        if not hero.at_ladder:
            return drop_hero()
    hero.falling, hero.ledge_frames = False, 0
    jump_hero()


def reaches_for_ledge() -> bool:
    """Whether he has just pressed towards one. By a bug, it works only off the screen."""
    x, y = hero.x + LEDGE_PROBES[presses(BUTTON_RIGHT)], (hero.y + 32) % 256
    is_tried = presses(BUTTON_LEFT | BUTTON_RIGHT) and y >= 240
    hero.felt_something = is_tried and is_solid(x % 256, y)
    return hero.felt_something


def climb_hero(down: bool) -> None:
    """On a ladder, or in wing boots."""
    hero.jumping = hero.falling = hero.walking = False
    if hero_is_blocked("bottom" if down else "top"):
        return
    hero.walk_clock = (hero.walk_clock + 1) % 256
    if down:
        shift_hero_y(Hero.fly_down_speed if hero.flying else Hero.climb_down_speed)
        if hero.y > 192:
            leave_by_bottom()
    elif shift_hero_y(-(Hero.fly_up_speed if hero.flying else Hero.climb_up_speed)):
        leave_by_top()


def drop_hero() -> None:
    """A fall that is no part of a jump has one speed."""
    hero.falling = True
    shift_hero_y(Hero.glide_speed if is_hovering() else Hero.fall_speed)
    if hero.y > 192:
        hero.falling = leave_by_bottom()
    elif hero_is_blocked("bottom"):
        hero.y -= hero.y % 16


def jump_hero() -> None:
    """A starts a jump, which follows a table: 16 frames up, and 16 down."""
    if not hero.jumping:
        if not presses(BUTTON_A) or is_climbing() or hero_is_blocked("top"):
            return
        hero.jumping, hero.jump_step = True, 0
    pixels = JUMP_ARC[hero.jump_step]
    if hero.jump_step >= 16:
        shift_hero_y(pixels)
        if hero_is_blocked("bottom"):
            hero.y, hero.jumping = hero.y - hero.y % 16, False
        else:
            hero.jump_step += 1
    elif shift_hero_y(-pixels):
        if leave_by_top():
            hero.jumping = False
        else:
            hero.jump_step = 16
    elif hero_is_blocked("top"):
        hero.y, hero.jump_step = boundary_after(hero.y), 16
    else:
        hero.jump_step += 1


def leave_by_top() -> bool:
    has_left = cross_edge("top")
    hero.y = 192 if has_left else 0
    return has_left


def leave_by_bottom() -> bool:
    has_left = cross_edge("bottom")
    hero.y = 0 if has_left else 192
    return has_left


def walk_hero() -> None:
    """His move across. He cannot steer in the air, except in wing boots."""
    if world.leaving:
        return
    faced_right = hero.faces_right
    if hero.knocked_back:
        stop_hero()
        step_hero(not faced_right)
        hero.faces_right = faced_right
        return
    can_steer = hero.flying or not is_in_the_air()
    if not can_steer and hero.walking:
        return step_hero(faced_right)
    if can_steer and hero.swinging:
        right = None
    elif can_steer and holds(BUTTON_LEFT | BUTTON_RIGHT):
        right = holds(BUTTON_RIGHT)
    elif wants_ladder() and hero.x % 16:  # he lines up with it
        right = hero.x % 16 >= 8
    else:
        right = None
    if right is None:
        hero.walking = False
    else:
        hero.walk_clock = (hero.walk_clock + 1) % 256
        step_hero(right)


def stop_hero() -> None:
    hero.jumping = hero.falling = hero.walking = hero.swinging = False
    hero.at_ladder = hero.holds_ladder = False


def step_hero(right: bool) -> None:
    """He speeds up for as long as he walks, even if he turns or meets a wall."""
    if hero.knocked_back:
        if Fixes.ladders_stop_knock_back:
            feel_for_ladder()
        hero.speed = 0 if hero.at_ladder else Hero.knock_back_speed
    elif wants_ladder():
        hero.speed = Hero.walk_speed
    else:
        if not hero.walking:
            hero.speed = Hero.walk_speed
        if hero.speed < Hero.top_speed:
            hero.speed += ACCELERATIONS[hero.title // 4] / 256
    hero.walking, hero.faces_right = True, right
    if right:
        shift_hero_x(hero.speed)
        if hero_is_blocked("right"):
            hero.x -= hero.x % 16
        elif hero.x > 240 and not cross_edge("right"):
            hero.x = 240
    else:
        is_at_edge = shift_hero_x(-hero.speed)
        if is_at_edge:
            hero.x = 0
        if hero_is_blocked("left"):
            hero.x = boundary_after(hero.x)
        elif is_at_edge:
            cross_edge("left")


def recover_from_hit() -> None:
    """Counts his invulnerability down. He is knocked back for its first few frames."""
    left = hero.invulnerable - 1
    knock_back_ends = Hero.invulnerable_frames - Hero.knock_back_frames
    hero.invulnerable = max(left, 0)
    if left <= knock_back_ends:
        hero.knocked_back = False
    if left >= knock_back_ends:
        hero.speed = Hero.walk_speed


def hero_pose() -> int:
    """The column of his sheets: 0 to 3 walk, 4 jumps, 5 to 7 swing, 8 and 9 climb."""
    if is_climbing() and not hero.jumping:
        return 8 + hero.walk_clock // 16 % 2
    if hero.swinging:
        return 5 + hero.swing_phase
    if hero.jumping or is_hovering():
        return 4
    return hero.walk_clock // 8 % 4 if hero.walking else 0


def hidden_halves(x: int, y: int) -> tuple[bool, bool]:
    """Whether the left and the right half of a figure are drawn behind the blocks.

    It holds for the hero and for sprites, and for his weapon, shield and spell at the
    x and y of their boxes. Each 8 pixels across take the two answers in turn. A hidden
    half shows only where a block has the backdrop's colour.
    """
    left, right = (property_in(place_at(x + it, y)) in FOREGROUNDS for it in (4, 12))
    return left, right


def gear_pose() -> int:
    """The index of his pose in the tables of weapons and shields."""
    return [*GEAR_WALK_POSES, 3, *GEAR_SWING_POSES, 7, 7][hero_pose()]


def has_shield() -> bool:
    """The battle helmet, which is shield 3, is not held."""
    return hero.shield < 3


def hold_gear() -> None:
    """Places the boxes of his shield and weapon, which stay there for this frame."""
    index = 2 * gear_pose() + hero.faces_right
    if has_shield():
        x, y = hero.x + SHIELD_X_OFFSETS[index], hero.y + Hero.shield_drop
        hero.shield_box = x % 256, y % 256, Hero.shield_width, Hero.shield_height
    if hero.is_armed:
        x = hero.x + WEAPON_ACROSS[2 * hero.weapon + has_shield()][index]
        _, y, width, height = hero.weapon_box
        # A bug: past an edge it is unseen, and hits at the other edge at its last height.
        if 0 <= x < 256:
            y = hero.y + WEAPON_DOWN[hero.weapon][gear_pose()]
            width, height = WEAPON_REACHES[2 * hero.weapon : 2 * hero.weapon + 2]
        hero.weapon_box = x % 256, y % 256, width, height
