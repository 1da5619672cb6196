DELUGE, THUNDER, FIRE, DEATH, TILTE = range(5)
# What three of them turn into after a hit. These are harmless.
SPENT_THUNDER, SPENT_FIRE, BURST_TILTE = 6, 7, 11


def cast_and_fly() -> None:
    """Up and B cast the chosen spell, unless one is in flight. That also swings."""
    if world.spell == 255 and presses(BUTTON_B) and holds(BUTTON_UP):
        cast_spell(hero.spell)
    if world.spell != 255 and not spell_flies_on():
        world.spell = 255


def cast_spell(spell: int) -> None:
    if spell > TILTE or is_climbing() or hero.magic < SPELL_COSTS[spell]:
        return
    hero.magic -= SPELL_COSTS[spell]
    sound = Sounds.cast_tilte if spell == TILTE else Sounds.cast
    # A bug: comparing the priorities of two sounds spills into its x.
    nudge = sound >= len(SOUND_PRIORITIES) or (
        SOUND_PRIORITIES[world.sound] >= SOUND_PRIORITIES[sound]
    )
    emit_sound(sound)
    emit("spell_cast", spell=spell)
    world.spell, world.bolt = spell, Sprite()
    bolt = world.bolt
    bolt.x = hero.x + SPELL_START_X[spell] + nudge
    bolt.y = hero.y + SPELL_START_Y[spell]
    bolt.faces_right = hero.faces_right
    if spell == TILTE:
        bolt.heads_down, bolt.timer = True, Spells.tilte_start


def spell_flies_on() -> bool:
    """Moves it for one frame. Walls stop only Deluge and Fire."""
    spell, bolt = world.spell, world.bolt
    if spell == BURST_TILTE:
        bolt.timer += 1
        return bolt.timer < Spells.tilte_burst_frames
    if spell == TILTE:
        return tilte_flies_on()
    if spell == DELUGE:
        goes_on = move_spell_across(Spells.deluge_speed) and not spell_splashes()
    elif spell in (FIRE, SPENT_FIRE):
        goes_on = move_spell_across(Spells.fire_speed) and not spell_splashes()
    else:
        goes_on = move_spell_across(Spells.thunder_speed)
    return goes_on and not (spell in (SPENT_THUNDER, SPENT_FIRE) and runs_out(bolt))


def tilte_flies_on() -> bool:
    """It wavers down and up, and in phase 1 shoots off upwards."""
    it, bolt = Spells, world.bolt
    across: float = it.tilte_speed
    vertical = wave(bolt.timer, it.tilte_period, it.tilte_waver_speed)
    if bolt.phase == 1:
        across = vertical = it.tilte_dash_speed
    if not (move_spell_across(across) and move_spell_vertically(vertical)):
        return False
    if bolt.phase == 0 and bolt.timer % it.tilte_turn == 0:
        bolt.phase, bolt.heads_down = (0 if bolt.heads_down else 1), False
    bolt.timer += 1
    return True


def move_spell_across(speed: float) -> bool:
    """Says whether it is still on the screen, as does the next."""
    bolt = world.bolt
    drift_across(bolt, speed)
    return bolt.x < (SPELL_RIGHT_LIMITS[world.spell] if bolt.faces_right else 240)


def move_spell_vertically(speed: float) -> bool:
    bolt, before = world.bolt, world.bolt.y
    drift_vertically(bolt, speed)
    return bolt.y >= before if bolt.heads_down else bolt.y < 240


def spell_splashes() -> bool:
    bolt = world.bolt
    front = bolt.x + (SPELL_WIDTHS[world.spell] if bolt.faces_right else 0)
    rows = 1 + (SPELL_HEIGHTS[world.spell] >= 16) + (bolt.y % 16 != 0)
    if front < 256 and not any(is_solid(front, bolt.y + 16 * n) for n in range(rows)):
        return False
    emit_sound(Sounds.splash)
    return True


def spend_spell() -> None:
    """What becomes of it once it has hit a sprite."""
    world.spell, world.bolt.timer = {
        THUNDER: (SPENT_THUNDER, Spells.thunder_spent_frames),
        FIRE: (SPENT_FIRE, Spells.fire_spent_frames),
        TILTE: (BURST_TILTE, 0),
    }.get(world.spell, (255, 0))


def spell_pose() -> tuple[str, int] | None:
    """The sheet and the column that it shows. None shows nothing."""
    clock, bolt = world.frame_clock, world.bolt
    is_lit = clock % 4 < 2
    if world.spell == DELUGE:
        return "deluge", clock // 4 % 4
    if world.spell in (THUNDER, SPENT_THUNDER) and is_lit:
        return "thunder", clock // 4 % 2
    if world.spell in (FIRE, SPENT_FIRE) and not is_lit:
        return "fire", clock // 4 % 2
    if world.spell == DEATH:
        return "death", clock // 8 % 4
    if world.spell == TILTE and bolt.phase == 0:
        return "tilte", clock // 8 % 2
    if world.spell == TILTE and is_lit:
        return "tilte", 2 + clock // 4 % 2
    if world.spell == BURST_TILTE and bolt.timer > 0:
        return "tilte-burst", bolt.timer - 1
    return None
