from collections.abc import Callable
from typing import Any

Box = tuple[int, int, int, int]  # x, y, width and height
Record = dict[str, Any]  # an object of JSON
# From the lowest bit up. The first three quests are the springs.
SPECIAL_NAMES = ["black-onyx", "pendant", "magical-rod", "elixir", "demons-ring"]
SPECIAL_NAMES += ["ring-of-dworf", "ring-of-ruby", "ring-of-elf"]
QUEST_NAMES = ["fortress", "sky", "joker", "quest-wing-boots", "quest-mattock"]
QUEST_NAMES += ["open-path", "quest-64", "spare-quest"]


class Sprite:
    """One of the eight slots. Its whole numbers are bytes, and wrap at 256.

    A new sprite keeps whatever `wake` and its behaviour do not set.
    """

    kind: int | None = None  # None in a free slot
    x = y = 0  # its top left corner; y 0 lies just below the status bar
    x_fraction = y_fraction = 0  # in 1/256 pixel
    faces_right = heads_down = False
    floats = False  # it does not fall
    hidden = False  # it is not drawn, and neither hits nor is hit
    health = value = size = 0
    phase = 0  # picks the pose, and a behaviour's stage
    timer = cycle = memo = 0  # each behaviour has its own use for these
    speed_x = speed_y = 0.0  # in pixels a frame, as are all speeds
    script = 0  # the address that its script reads next, which is no byte
    behaviour: int | None = None
    started = False
    finished = True
    frames_left = 0  # of the behaviour; 0 is unlimited
    stun = 0  # frames left of a weapon's knock-back
    push = 255  # how a spell pushes it; 254 during its OnDeath
    push_frames = 0  # left of a spell's push; 128 after `KnockBack off`

    # The rest is for the added opcodes.
    last_health = lowest_health = 0
    return_high = return_low = outer_return_high = outer_return_low = 0
    velocity_x = velocity_x_fraction = velocity_y = velocity_y_fraction = 0
    step = step_start = 0  # of its own animations
    guards_front = guards_back = False

    @property
    def id(self) -> int:
        return 255 if self.kind is None else self.kind

    @id.setter
    def id(self, byte: int) -> None:
        self.kind = None if byte == 255 else byte

    @property
    def behaviour_byte(self) -> int:
        return 255 if self.behaviour is None else self.behaviour + 128 * self.finished

    @behaviour_byte.setter
    def behaviour_byte(self, byte: int) -> None:
        self.behaviour, self.finished = None if byte == 255 else byte % 128, byte >= 128

    def __setattr__(self, name: str, value: object) -> None:
        if type(value) is int and name != "script":
            value %= 256
        super().__setattr__(name, value)


class Player:
    """The hero, who is 16 by 32 pixels. These are his values in a new scene."""

    x = y = 0  # his top left corner, in bytes that wrap
    x_fraction = y_fraction = 0  # in 1/256 pixel
    faces_right = True
    buttons = 0  # from the highest bit: A, B, Select, Start, Up, Down, Left, Right
    pressed = 0  # those of them that were not held on the frame before

    health = 80.0  # in steps of 1/256
    magic = 80
    gold = experience = title = 0
    dead = False  # a run ends with that frame
    # What he has chosen in the menu, by its number in hero.json. 255 is none.
    weapon = shield = spell = item = 255
    armour = 0
    weapon_is_away = False  # as in a building
    has: set[str] = set()  # special items, quests done, and the items that are working
    seconds: dict[str, int] = {}  # left of those that are working

    walking = jumping = falling = swinging = flying = knocked_back = False
    at_ladder = holds_ladder = False
    swing_spent = False  # so no swing can start on the frame after the last one
    felt_something = False  # what his last test of a block found
    speed = 0.0  # across
    invulnerable = 0  # frames left, after a hit
    walk_clock = jump_step = swing_phase = swing_timer = ledge_frames = push_timer = 0
    weapon_box: Box = (0, 0, 0, 0)
    shield_box: Box = (0, 0, 0, 0)

    @property
    def is_armed(self) -> bool:
        return self.weapon != 255 and not self.weapon_is_away


class World:
    """The screen, and all else that is not the hero's own."""

    areas: list[Record] = []  # those of world.json
    area = screen = region = area_music = 0
    blocks = [0] * 256  # 16 to a row, each 16 pixels square
    properties = [0] * 256  # by block
    neighbours = [255] * 4  # the screens to the left, right, above and below
    rims = [0] * 64  # their blocks along those sides
    event = 255  # the screen's special event
    leaving: str | None = None  # the edge that he has crossed in this frame
    outside: Record | None = None  # the way back from a building

    slots = [Sprite() for _ in range(8)]
    turn = 7  # the slot whose turn it is
    frame_clock = 255  # counts every frame, from the last edge on
    clock = 0  # counts every frame, but for those of the hour glass
    random_position = visits = 0
    flowing: set[str] = set()  # the springs
    segments = [Sprite() for _ in range(3)]  # the snake's: only x and y are used
    spell = 255  # the kind of spell in flight
    bolt = Sprite()  # its place, directions, timer and phase
    sound = 0  # the one that a new sound's priority is held against
    events: list[Record] = []  # of this frame
    # His spare weapons, armour, shields and spells, four of each, then eight items.
    carried, list_lengths = [0] * 24, [0] * 5

    # The rest is for the added opcodes.
    chance = 0
    story_flags = [0] * 4
    repeat_counts, variables = [0] * 32, [0] * 24  # each with a byte for every slot
    grey_flash = flashes = False
    gate_block = gate_clock = locker = 0

    @property
    def selected(self) -> tuple[int, ...]:
        return hero.weapon, hero.armour, hero.shield, hero.spell, hero.item

    @property
    def spell_heads_right(self) -> bool:
        return self.bolt.faces_right

    @property
    def special_items(self) -> int:
        return bits_of(SPECIAL_NAMES, hero.has)

    @special_items.setter
    def special_items(self, bits: int) -> None:
        hero.has = hero.has - set(SPECIAL_NAMES) | names_of(SPECIAL_NAMES, bits)

    @property
    def quests(self) -> int:
        return bits_of(QUEST_NAMES, hero.has | self.flowing)

    @quests.setter
    def quests(self, bits: int) -> None:
        self.flowing = names_of(QUEST_NAMES, bits & 7)
        hero.has = hero.has - set(QUEST_NAMES) | names_of(QUEST_NAMES, bits & ~7)

    @property
    def spare_quest(self) -> bool:
        return self.quests >= 128

    @spare_quest.setter
    def spare_quest(self, is_done: bool) -> None:
        self.quests = self.quests % 128 + 128 * is_done


def bits_of(names: list[str], members: set[str]) -> int:
    return sum(1 << bit for bit, name in enumerate(names) if name in members)


def names_of(names: list[str], bits: int) -> set[str]:
    return {name for bit, name in enumerate(names) if bits >> bit & 1}


hero, world = Player(), World()
Act = Callable[[Sprite], None]
Look = Callable[[Sprite], int | None]
BEHAVIOURS: dict[int, Act] = {}
ANIMATIONS: dict[str, Look] = {}


def behaviour(*ids: int) -> Callable[[Act], Act]:
    """Marks what a sprite does in each frame of the behaviours with these ids."""

    def register(act: Act) -> Act:
        BEHAVIOURS.update(dict.fromkeys(ids, act))
        return act

    return register


def animation(name: str) -> Callable[[Look], Look]:
    """Marks how an animation picks a pose. None shows nothing."""

    def register(look: Look) -> Look:
        ANIMATIONS[name] = look
        return look

    return register
