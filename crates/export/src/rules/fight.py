def boxes_meet(his: Box, its: Box) -> bool:
    """A box of the hero's, whose width and height are less one, against a sprite's.

    The sums wrap, so the two sides of the screen touch.
    """
    return all(
        (his[axis] + his[axis + 2] - its[axis]) % 256
        < (his[axis + 2] + its[axis + 2]) % 256
        for axis in (0, 1)
    )


def category_name(me: Sprite) -> str:
    return Vanished.category if me.kind is None else CATEGORY_OF[me.kind]


def body_of(me: Sprite) -> Box:
    box = BODY_BOXES[4 * me.id : 4 * me.id + 4]
    if me.kind in (31, 33) and me.phase == 2:
        box = LUNGE_BOX
    elif me.kind == 32 and me.phase in (0, 4):
        box = THRUST_BOX
    return me.x + box[0], me.y + box[1], box[2], box[3]


def can_be_hit(me: Sprite) -> bool:
    return not me.hidden and category_name(me) in ("monster", "boss")


def meet_weapon(me: Sprite) -> None:
    """By a bug, this can hit a sprite that has vanished earlier in its turn."""
    if not (hero.is_armed and hero.swinging and hero.swing_phase > 0):
        return
    width, height = TARGET_SIZES[2 * me.id : 2 * me.id + 2] or Vanished.target
    if not can_be_hit(me):
        return
    if not boxes_meet(hero.weapon_box, (me.x, me.y, width, height)):
        return
    if stops_weapon(me):  # only with added opcodes, as is `is_steady`
        return
    knock_off_ladder(me)
    emit_sound(Sounds.sprite_hit)
    hero.walking = False
    if not is_steady(me):
        me.faces_right = hero.faces_right
    me.stun = Sprites.stun_frames
    # In the game the pendant lessens it, by a bug that many hacks fix.
    damage = BLOWS[hero.weapon][("pendant" in hero.has) + 2 * ("glove" in hero.has)]
    if is_killed_by(me, "weapon", damage):
        kill_by_weapon(me)


def meet_spell(me: Sprite) -> None:
    spell, bolt = world.spell, world.bolt
    if spell > TILTE or me.kind is None or not can_be_hit(me):
        return
    its_box = bolt.x, bolt.y, SPELL_HIT_WIDTHS[spell], SPELL_HIT_HEIGHTS[spell]
    bulk = me.x, me.y, SIZE_WIDTHS[me.size], SIZE_HEIGHTS[me.size]
    if not boxes_meet(its_box, bulk):
        return
    if stops_spell(me):  # only with added opcodes
        return
    if not is_steady(me):
        me.push, me.push_frames = SPELL_PUSHES[spell], SPELL_PUSH_FRAMES[spell]
        me.faces_right = bolt.faces_right
    knock_off_ladder(me)
    emit_sound(Sounds.sprite_hit)
    damage = SPELL_DAMAGES[spell]
    if "magical-rod" in hero.has:
        damage = (damage + damage // 2) % 256
    resistance = RESISTANCES[me.kind] >> (8 - 2 * spell) & 3  # never to Deluge
    if is_killed_by(me, "spell", (damage, damage // 2, 0, 0)[resistance]):
        turn_into_death(me, 20)
    spend_spell()


def knock_off_ladder(me: Sprite) -> None:
    if me.kind == 5:
        me.phase |= 128


def is_killed_by(me: Sprite, attack: str, damage: int) -> bool:
    """A sprite survives with a health of exactly 0."""
    emit_of(me, "sprite_hit", by=attack, damage=damage)
    is_fatal = damage > me.health
    me.health -= damage
    return is_fatal and not starts_dying(me)  # the latter only with added opcodes


def kill_by_weapon(me: Sprite) -> None:
    me.stun = 0
    turn_into_death(me, 19)


def turn_into_death(me: Sprite, effect: int) -> None:
    """The death effect remembers the kind in `memo`, and later leaves its drop."""
    emit_sound(Sounds.sprite_dies)
    rewards = EXPERIENCE_REWARDS
    gain_experience(Vanished.experience if me.kind is None else rewards[me.kind])
    emit_of(me, "sprite_died")
    me.memo, me.timer = me.id, 0
    wake(me, 100 if category_name(me) == "boss" else effect)


def reel(me: Sprite) -> None:
    """The turn of a sprite that a weapon has hit. Three kinds stay where they are."""
    me.stun -= 1
    if me.kind not in (44, 48, 49) and not is_steady(me):
        step(me, 2)


def be_pushed(me: Sprite) -> None:
    """The turn of a sprite that a spell has hit."""
    if me.push in (0, 1):
        step(me, Sprites.thunder_push if me.push else Sprites.deluge_push)
        me.push_frames -= 1
        is_over = me.push_frames == 0
    else:
        is_over = me.push != 2 or step(me, Sprites.fire_push)
    if is_over:
        me.push = 255


def meet_shield(me: Sprite) -> None:
    """It stops shots unless he swings. What gets through ignores all protection."""
    if not has_shield() or 4 <= gear_pose() <= 6:
        return
    if Fixes.ointment_lowers_shield and "ointment" in hero.has:
        return
    if me.kind is None or category_name(me) != "shot":
        return
    if boxes_meet(hero.shield_box, body_of(me)):
        emit_of(me, "shield_block")
        if damage := DAMAGES[me.kind] >> (hero.shield + 1):
            hero.faces_right = not me.faces_right
            hurt_hero(me, damage)
        me.kind = None
        emit_sound(Sounds.shield_block)


def touch_hero(me: Sprite) -> None:
    if me.kind is None or me.hidden or me.push == DYING:
        return
    if not boxes_meet((hero.x, hero.y, Hero.body_width, Hero.body_height), body_of(me)):
        return
    category = CATEGORY_OF[me.kind]
    if category in ("monster", "boss"):
        hit_hero(me)
    elif category == "shot" and hit_hero(me):
        me.kind = None
    elif category == "reward":
        take_reward(me)
    elif category == "item":
        take_item(me)
    elif category == "person" and me.value != 255 and hero.pressed == BUTTON_UP:
        emit_dialogue(me.value)
    elif category == "trigger" and me.value != 255:
        emit_dialogue(me.value)
        me.kind = None


def hit_hero(me: Sprite) -> bool:
    """Hurts him, unless he is protected. Armour and the onyx each stop some eighths."""
    if hero.invulnerable or "ointment" in hero.has:
        return False
    knock_off_ladder(me)
    emit_sound(Sounds.hero_hit)
    hero.faces_right = not me.faces_right
    eighths = (ARMOUR_EIGHTHS[hero.armour] or 256) if hero.armour else 0
    eighths += "black-onyx" in hero.has
    hurt_hero(me, DAMAGES[me.id] * (8 - eighths) / 8 % 256)
    return True


def hurt_hero(me: Sprite, damage: float) -> None:
    """He too survives with a health of exactly 0."""
    hero.invulnerable, hero.knocked_back = Hero.invulnerable_frames, True
    emit_of(me, "hero_hit", damage=damage)
    hero.health -= damage
    if hero.health >= 0:
        return
    hero.health %= 1
    if "elixir" in hero.has:
        drink_elixir()
    else:
        hero.dead = True
        emit("hero_died")


def gain_experience(points: int) -> None:
    """His title, and so his pace, changes only when a guru gives it to him."""
    hero.experience = min(hero.experience + points, 65535)
