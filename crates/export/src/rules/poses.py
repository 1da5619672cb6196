@animation("Invisible")
def invisible_pose(me: Sprite) -> int | None:
    return None


@animation("Still")
def still_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return 0


@animation("Bread")
def bread_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return 0


@animation("Flutter")
def flutter_pose(me: Sprite) -> int | None:
    return alternate(4)


@animation("Flicker")
def flicker_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return alternate(4)


@animation("Walk")
def walk_pose(me: Sprite) -> int | None:
    return alternate(8)


@animation("Idle")
def idle_pose(me: Sprite) -> int | None:
    return alternate(16)


@animation("IdleLeft")
def idle_left_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return alternate(16)


@animation("IdleRight")
def idle_right_pose(me: Sprite) -> int | None:
    """Always mirrored."""
    return alternate(16)


@animation("Spin")
def spin_pose(me: Sprite) -> int | None:
    return rotate(4)


@animation("Cycle")
def cycle_pose(me: Sprite) -> int | None:
    return rotate(8)


@animation("ByPhase")
def by_phase_pose(me: Sprite) -> int | None:
    return me.phase


@animation("ByMemo")
def by_memo_pose(me: Sprite) -> int | None:
    return me.memo


@animation("Tumble")
def tumble_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return me.memo


@animation("Coin")
def coin_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return me.memo // 8 % 2


@animation("Split")
def split_pose(me: Sprite) -> int | None:
    """Poses 1 and 2 fly up and down from it, by 4 pixels for each of `timer`."""
    return None if alternate(1) else 0


@animation("Burst")
def burst_pose(me: Sprite) -> int | None:
    """Four sparks fly out from it, by about 4 pixels for each of `timer`."""
    return None if alternate(1) else 0


@animation("Blasts")
def blasts_pose(me: Sprite) -> int | None:
    """With four sparks in phases 2 and 7, and else with poses 1 and 2."""
    return None if alternate(1) else 0


@animation("Rock")
def rock_pose(me: Sprite) -> int | None:
    return 5 if me.phase >= 2 and me.timer < 5 else 3


@animation("Raiden")
def raiden_pose(me: Sprite) -> int | None:
    return 2 + alternate(8) if me.phase == 2 else alternate(4)


@animation("NecronAides")
def necron_aides_pose(me: Sprite) -> int | None:
    return alternate(4) if me.phase >= 128 else alternate(8)


@animation("Zombie")
def zombie_pose(me: Sprite) -> int | None:
    return ZOMBIE_POSES[rotate(8)] if me.phase % 2 else 0


@animation("Bihoruda")
def bihoruda_pose(me: Sprite) -> int | None:
    return 0 if 48 <= me.timer % 128 < 96 else 1


@animation("Yuinaru")
def yuinaru_pose(me: Sprite) -> int | None:
    return me.timer // 8 % 2


@animation("Snowman")
def snowman_pose(me: Sprite) -> int | None:
    return {0: 0, 1: alternate(8)}.get(me.phase, alternate(4))


@animation("Nash")
def nash_pose(me: Sprite) -> int | None:
    if me.phase == 2:
        until_throw = (me.timer - Nash.throw_at) % 256
        return 2 if until_throw < 20 else 1 if until_throw < 40 else 0
    return None if me.phase == 0 or alternate(4) else 0


@animation("FireGiant")
def fire_giant_pose(me: Sprite) -> int | None:
    return alternate(4) if me.phase == 2 else 2


@animation("Ishiisu")
def ishiisu_pose(me: Sprite) -> int | None:
    if me.phase % 2 == 0:
        return alternate(4)
    return 3 if me.timer < Ishiisu.recover_frames else 2


@animation("ExecutionHood")
def execution_hood_pose(me: Sprite) -> int | None:
    return alternate(4) if me.phase % 4 == 3 else 0


@animation("Rokusutahn")
def rokusutahn_pose(me: Sprite) -> int | None:
    """Mirrored if whoever was drawn before it was."""
    return rotate(16)


@animation("Snake")
def snake_pose(me: Sprite) -> int | None:
    """Two segments show pose 4 too. The head alternates 0 and 1 if alert, else 2 and 3."""
    return 4


@animation("Charron")
def charron_pose(me: Sprite) -> int | None:
    if me.phase == 5:
        return 2
    return 1 if me.phase == 0 or me.phase % 2 else alternate(8)


@animation("Geributa")
def geributa_pose(me: Sprite) -> int | None:
    return 2 if me.phase == 0 else alternate(4)


@animation("Grimlock")
def grimlock_pose(me: Sprite) -> int | None:
    if me.phase <= 7:
        return 0
    return 3 if me.phase in (9, 11) else GRIMLOCK_POSES[rotate(8)]


@animation("Myconid")
def myconid_pose(me: Sprite) -> int | None:
    return {1: alternate(16), 3: alternate(16), 5: alternate(8)}.get(me.phase, 0)


@animation("SkeletonKnight")
def skeleton_knight_pose(me: Sprite) -> int | None:
    return {0: 3, 2: 2 * alternate(16)}.get(me.phase, 1 + alternate(8))


@animation("GiantStrider")
def giant_strider_pose(me: Sprite) -> int | None:
    return 2 if me.phase == 2 else alternate(4)


@animation("Maskman")
def maskman_pose(me: Sprite) -> int | None:
    return alternate(8) if me.phase % 2 else 4


@animation("Magman")
def magman_pose(me: Sprite) -> int | None:
    return alternate(8) if me.phase % 2 else None


@animation("Spearman")
def spearman_pose(me: Sprite) -> int | None:
    return alternate(8) + (2 if me.phase else 0)


@animation("Ikeda")
def ikeda_pose(me: Sprite) -> int | None:
    return alternate(4) if me.phase % 2 else 2


@animation("Muppet")
def muppet_pose(me: Sprite) -> int | None:
    return 1 - alternate(16)


@animation("Lamprey")
def lamprey_pose(me: Sprite) -> int | None:
    """It faces the other way where the same entry of LAMPREY_FLIPS is 64."""
    return LAMPREY_POSES[world.clock // 8 % 8]


@animation("Monodron")
def monodron_pose(me: Sprite) -> int | None:
    return MONODRON_POSES[(me.phase - 1) % 4]


@animation("Tamazutsu")
def tamazutsu_pose(me: Sprite) -> int | None:
    me.phase %= 4
    if me.phase == 0:
        return me.timer // 8 % 2 if me.timer < Tamazutsu.warn_frames else None
    if me.phase == 2:
        return 5 + me.timer // 8 % 2
    return (SURFACING_POSES if me.phase == 1 else BURROWING_POSES)[me.timer // 4] // 2


@animation("Ripasheiku")
def ripasheiku_pose(me: Sprite) -> int | None:
    return {0: 0, 3: 1 + 2 * alternate(32)}.get(me.phase, 1 + alternate(8))


@animation("Borabohra")
def borabohra_pose(me: Sprite) -> int | None:
    return 4 + rotate(8) if me.phase % 2 else me.timer // 8


@animation("Pakukame")
def pakukame_pose(me: Sprite) -> int | None:
    """Mirrored if whoever was drawn before it was."""
    return PAKUKAME_POSES[max(me.phase - 1, 0)]


@animation("Zorugeriru")
def zorugeriru_pose(me: Sprite) -> int | None:
    return ZORUGERIRU_POSES[rotate(8) if me.phase % 2 else 0]


@animation("KingGrieve")
def king_grieve_pose(me: Sprite) -> int | None:
    return GRIEVE_POSES[rotate(8) if me.phase % 4 else 2]


@animation("Townsfolk")
def townsfolk_pose(me: Sprite) -> int | None:
    return TOWNSFOLK_POSES[0 if me.phase == 2 else rotate(8)]


@animation("King")
def king_pose(me: Sprite) -> int | None:
    """Always mirrored."""
    return KING_POSES[me.phase - 1] + alternate(16)


@animation("Fountain")
def fountain_pose(me: Sprite) -> int | None:
    """Never mirrored."""
    return FOUNTAIN_POSES[rotate(4)]


@animation("Spring")
def spring_pose(me: Sprite) -> int | None:
    """Mirrored only as it wells up."""
    return {0: None, 1: me.timer}.get(me.phase, FOUNTAIN_POSES[rotate(4)])
