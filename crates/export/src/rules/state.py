from collections.abc import Callable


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

    # The rest is for the added opcodes.
    last_health = lowest_health = 0
    return_high = return_low = outer_return_high = outer_return_low = 0
    velocity_x = velocity_x_fraction = velocity_y = velocity_y_fraction = 0
    step = step_start = 0  # of its own animations
    guards_front = guards_back = False
    stun = 0  # frames left of a weapon's knock-back
    push_frames = 0  # left of a spell's push; 128 after `KnockBack off`
    push = 255  # how a spell pushes it; 254 during its OnDeath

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
    """What sprites know of the hero, who is 16 by 32 pixels."""

    x = y = 0
    faces_right = True
    jumping = swinging = False
    buttons = 0  # from the highest bit: A, B, Select, Start, Up, Down, Left, Right
    invulnerable = False  # for a while after a hit
    health = 80.0
    has: set[str] = set()  # his prizes, and the items that are working


class World:
    """The screen. Its blocks and their properties are in world.json."""

    area = 0
    blocks = [0] * 256  # 16 to a row, each 16 pixels square
    properties = [0] * 256  # by block
    slots = [Sprite() for _ in range(8)]
    frame_clock = 255  # counts every frame
    clock = 0  # counts every frame in which the sprites move
    random_position = visits = 0
    flowing: set[str] = set()  # the springs
    segments = [Sprite() for _ in range(3)]  # the snake's: only x and y are used

    # The rest is for the added opcodes.
    chance = quests = special_items = 0
    spare_quest = False
    story_flags = [0] * 4
    repeat_counts, variables = [0] * 32, [0] * 24  # each with a byte for every slot
    # His weapons, armour, shields and spells, four of each, and then eight items.
    carried, list_lengths, selected = [0] * 24, [0] * 5, [255, 0, 255, 255, 255]
    spell, spell_heads_right = 255, False
    neighbours = [255] * 4  # the screens to the left, right, above and below
    rims = [0] * 64  # their blocks along those sides
    swing_phase = swing_timer = area_music = 0
    gate_block = gate_clock = locker = 0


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
