def emit(name: str, **details: object) -> None:
    """Notes an event, as a trace has it. The game would wait for some; these rules do not."""
    world.events.append({"type": name, **details})


def emit_of(me: Sprite, name: str, **details: object) -> None:
    emit(name, slot=world.slots.index(me), id=me.id, **details)


def emit_dialogue(number: int) -> None:
    """story.json has what it says and does."""
    emit("dialogue", script=number)


def emit_music(music: int) -> None:
    emit("music", id=music)


def emit_sound(sound: int) -> None:
    if sound != 19:  # traces leave out the tick of a bar that fills
        emit("sound", id=sound)
    if sound < len(SOUND_PRIORITIES):
        if SOUND_PRIORITIES[world.sound] > SOUND_PRIORITIES[sound]:
            world.sound = sound


def trace_of(frame: int) -> Record:
    """The state after a frame, as one line of a trace for `faxsprite diff`."""
    facings = ["left", "right"]
    his = {"x": hero.x, "y": hero.y, "facing": facings[hero.faces_right]}
    his |= {"health": hero.health, "magic": hero.magic}
    his |= {"gold": hero.gold, "experience": hero.experience, "pose": hero_pose()}
    sprites: list[Record] = [
        {"slot": slot, "id": me.kind, "x": me.x, "y": me.y, "health": me.health}
        | {"facing": facings[me.faces_right], "phase": me.phase, "pose": pose(me)}
        for slot, me in enumerate(world.slots)
        if me.kind is not None
    ]
    return {
        "frame": frame,
        "area": world.area,
        "screen": world.screen,
        "random": world.random_position,
        "hero": his,
        "sprites": sprites[::-1],
        "events": world.events,
    }
