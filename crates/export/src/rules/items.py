# The numbers of items. Keys A, K, Q, J and Jo are 4 to 8.
MATTOCK, HOUR_GLASS, WING_BOOTS, RED_POTION = 9, 13, 15, 16
# By sprite: the name of what it gives, and the dialogue that says so.
PICK_UPS = {
    72: ("glove", 0x92),
    73: ("black-onyx", 0x8E),
    74: ("pendant", 0x8F),
    75: ("red-potion", 0x87),
    76: ("poison", 0x91),
    77: ("elixir", 0x86),
    78: ("ointment", 0x94),
    80: ("mattock", 0x88),
    85: ("wing-boots", 0x89),
    86: ("hour-glass", 0x8A),
    87: ("magical-rod", 0x90),
    88: ("battle-suit", 0x8B),
    89: ("battle-helmet", 0x8C),
    90: ("dragon-slayer", 0x8D),
    91: ("mattock", 0x88),
    92: ("wing-boots", 0x89),
    93: ("red-potion", 0x87),
    94: ("poison", 0x91),
    95: ("glove", 0x92),
    96: ("ointment", 0x94),
}
CARRIED_ITEMS = {
    "mattock": MATTOCK,
    "hour-glass": HOUR_GLASS,
    "wing-boots": WING_BOOTS,
    "red-potion": RED_POTION,
}
# In the order of their lists. Each is number 3 of its own.
BEST_GEAR = ["dragon-slayer", "battle-suit", "battle-helmet"]


def take_reward(me: Sprite) -> None:
    """Sprite 1 is bread, and any other a coin."""
    emit_of(me, "pick_up", value=me.value)
    if me.kind == 1:
        emit_sound(Sounds.bread)
        gain_health(me.value)
    else:
        emit_sound(Sounds.coin)
        hero.gold = (hero.gold + me.value) % 2**24
    me.kind = None


def take_item(me: Sprite) -> None:
    emit_of(me, "pick_up", value=me.value)
    kind = MODEL_OF.get(me.id, me.id)
    if kind in PICK_UPS:
        name, dialogue = PICK_UPS[kind]
        emit_dialogue(dialogue)
        if name == "poison":
            emit_sound(Sounds.hero_hit)
            hurt_hero(me, Items.poison_damage)
        else:
            emit_sound(Sounds.item)
            receive_item(name)
        if kind in (91, 92):
            hero.has.add("quest-" + name)
    me.kind = None


def receive_item(name: str) -> None:
    lengths = world.list_lengths
    if name in ("glove", "ointment"):
        is_glove = name == "glove"
        start_timer(name, Items.glove_seconds if is_glove else Items.ointment_seconds)
        gain_experience(Items.item_experience)
    elif name in CARRIED_ITEMS:
        if lengths[4] < 8:
            world.carried[16 + lengths[4]] = CARRIED_ITEMS[name]
            lengths[4] += 1
    elif name in BEST_GEAR:
        own = BEST_GEAR.index(name)
        # A bug: the sword and the suit each go where the other's list ends.
        place = min(lengths[(1, 0, 2)[own]], 3)
        world.carried[4 * own + place], lengths[own] = 3, place + 1
    else:
        hero.has.add(name)


def has_best_gear(name: str) -> bool:
    """A sword that he has put away does not count."""
    if name not in BEST_GEAR:
        return False
    own = BEST_GEAR.index(name)
    in_use = hero.weapon if hero.is_armed else 255, hero.armour, hero.shield
    return in_use[own] == 3 or 3 in world.carried[4 * own :][: world.list_lengths[own]]


def use_item() -> None:
    """Down and B use the chosen item. That also swings."""
    if not presses(BUTTON_B) or not holds(BUTTON_DOWN):
        return
    if is_in_the_air() and not Fixes.items_work_in_the_air:
        return
    if hero.item == RED_POTION:
        use_up_item(0x80, Sounds.use_item)
        refill_health(2)
    elif hero.item == MATTOCK:
        x = (hero.x + MATTOCK_PROBES[hero.faces_right]) % 256
        rock, _, _, rubble = MATTOCK_BLOCKS[4 * world.area : 4 * world.area + 4]
        if x < 240 and world.blocks[place_at(x, hero.y)] == rock:
            use_up_item(0x81, Sounds.use_item)
            set_pillar(place_at(x, hero.y), rubble, rubble)
    elif hero.item == HOUR_GLASS:
        use_up_item(0x82, Sounds.use_item)
        if not Fixes.hour_glass_is_free:
            hero.health = int(hero.health * 128) / 256
        start_timer("hour-glass", Items.hour_glass_seconds)
        emit_music(Items.hour_glass_music)
    elif hero.item == WING_BOOTS:
        use_up_item(0x83, Sounds.use_item)
        start_timer("wing-boots", WING_BOOTS_SECONDS[hero.title // 4])


def use_up_item(dialogue: int, sound: int) -> None:
    emit_dialogue(dialogue)
    emit("item_used", item=hero.item)
    emit_sound(sound)
    hero.item = 255


def drink_elixir() -> None:
    emit("elixir")
    emit_dialogue(0x85)
    hero.has.remove("elixir")
    refill_health(4)
    hero.magic = 80


def gain_health(points: int) -> None:
    """The fraction stays, so he can have a little over 80."""
    hero.health = min((int(hero.health) + points) % 256, 80) + hero.health % 1


def refill_health(points: int) -> None:
    """The game waits while the bar fills by so many points at a time."""
    while True:
        emit_sound(Sounds.refill)
        gain_health(points)
        if hero.health >= 80:
            return


def start_timer(name: str, seconds: int) -> None:
    hero.has.add(name)
    hero.seconds[name] = seconds


def run_timers() -> None:
    """A second is 64 frames, and an item works through its second 0."""
    if "wing-boots" in hero.has:
        hero.flying = True
    if world.frame_clock % 64:
        return
    if wears_off("hour-glass", 0x97):
        emit_music(world.area_music)
    if wears_off("wing-boots", 0x96):
        hero.flying = False
    wears_off("glove", 0x93)
    wears_off("ointment", 0x95)


def wears_off(name: str, dialogue: int) -> bool:
    if name not in hero.has:
        return False
    hero.seconds[name] -= 1
    if hero.seconds[name] >= 0:
        return False
    hero.has.remove(name)
    emit_dialogue(dialogue)
    return True
