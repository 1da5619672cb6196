//! Events, flattened into one struct.

use crate::boundary::*;
use crate::game::FaxScreen;
use crate::session::FaxSession;
use crate::status::{FaxStatus, guard};
use faxsprite::{Attack, Event, Screen};

/// What happened, with the fields of FaxEvent that it fills. The others are 0.
#[repr(u32)]
pub enum FaxEventKind {
    /// `value` is the game's number for it.
    FaxEventSound = 0,
    /// `value` is the game's number for it.
    FaxEventMusic = 1,
    /// `value` is the game's number for it. The frame went on as if it had closed at once.
    /// At a locked door, `id` is its lock: from 1, keys A, K, Q, J and Jo, and the three rings.
    FaxEventDialogue = 2,
    /// `slot`, `id`; `value` is a coin's gold or bread's health.
    FaxEventPickUp = 3,
    FaxEventElixir = 4,
    /// `slot`, `id`; `value` is the parent's slot.
    FaxEventSpawn = 5,
    /// `slot`, `id`; `value` is the damage.
    FaxEventWeaponHit = 6,
    /// `slot`, `id`; `value` is the damage.
    FaxEventSpellHit = 7,
    /// `slot`, `id`.
    FaxEventSpriteDied = 8,
    /// `slot`, `id`.
    FaxEventShieldBlock = 9,
    /// `slot`, `id`; `value` is the damage, in 1/256 point.
    FaxEventHeroHit = 10,
    FaxEventHeroDied = 11,
    /// `value` is the spell.
    FaxEventSpellCast = 12,
    /// `value` is the item.
    FaxEventItemUsed = 13,
    /// `value` is a FaxSide; the session has followed the hero `to` that screen.
    FaxEventEdge = 14,
    /// `value` is 16 times its row of blocks, plus its column. It leads `to` that screen, or
    /// nowhere if `id` is 255. As at the next two, the hero stays unless doors are on.
    FaxEventDoor = 15,
    /// It leads `to` that screen.
    FaxEventPassage = 16,
    /// `to` and `id` are as for a door.
    FaxEventBuildingExit = 17,
    /// `value` is 16 times its row of blocks, plus its column.
    FaxEventBlockPushed = 18,
    /// The last boss is gone.
    FaxEventGameWon = 19,
}

/// Something that happened in a frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxEvent {
    /// A FaxEventKind. Skip one that you do not know.
    pub kind: u32,
    pub slot: u32,
    /// It is 255 for a sprite that is hit on the frame that it vanishes.
    pub id: u32,
    pub value: u32,
    pub to: FaxScreen,
}

unsafe impl Growing for FaxEvent {
    const FIRST_SIZE: usize = 24;
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new event needs a kind here")]
fn translate(event: Event) -> FaxEvent {
    use FaxEventKind::*;

    let about = |kind: FaxEventKind, slot: u8, id: u8, value: u16| FaxEvent {
        kind: kind as u32,
        slot: slot.into(),
        id: id.into(),
        value: value.into(),
        to: FaxScreen { area: 0, number: 0 },
    };
    let plain = |kind, value: u8| about(kind, 0, 0, value.into());
    let leading = |event: FaxEvent, to: Option<Screen>| match to {
        Some(to) => FaxEvent { to: FaxScreen::of(to), ..event },
        None => FaxEvent { id: u8::MAX.into(), ..event },
    };
    match event {
        Event::Sound { id, .. } => plain(FaxEventSound, id),
        Event::Music { id, .. } => plain(FaxEventMusic, id),
        Event::Dialogue { script, lock, .. } => {
            about(FaxEventDialogue, 0, lock.unwrap_or(0), script.into())
        }
        Event::PickUp { slot, id, value, .. } => about(FaxEventPickUp, slot, id, value.into()),
        Event::Elixir { .. } => plain(FaxEventElixir, 0),
        Event::Spawn { slot, id, parent, .. } => about(FaxEventSpawn, slot, id, parent.into()),
        Event::SpriteHit { slot, id, by, damage, .. } => {
            let kind = if by == Attack::Weapon { FaxEventWeaponHit } else { FaxEventSpellHit };
            about(kind, slot, id, damage.into())
        }
        Event::SpriteDied { slot, id, .. } => about(FaxEventSpriteDied, slot, id, 0),
        Event::ShieldBlock { slot, id, .. } => about(FaxEventShieldBlock, slot, id, 0),
        Event::HeroHit { slot, id, damage, .. } => about(FaxEventHeroHit, slot, id, damage),
        Event::HeroDied { .. } => plain(FaxEventHeroDied, 0),
        Event::SpellCast { spell, .. } => plain(FaxEventSpellCast, spell),
        Event::ItemUsed { item, .. } => plain(FaxEventItemUsed, item),
        Event::Edge { side, to, .. } => {
            FaxEvent { to: FaxScreen::of(to), ..plain(FaxEventEdge, side as u8) }
        }
        Event::Door { block, to, .. } => leading(plain(FaxEventDoor, block), to),
        Event::Passage { to, .. } => {
            FaxEvent { to: FaxScreen::of(to), ..plain(FaxEventPassage, 0) }
        }
        Event::BuildingExit { to, .. } => leading(plain(FaxEventBuildingExit, 0), to),
        Event::GameWon { .. } => plain(FaxEventGameWon, 0),
        Event::BlockPushed { block, .. } => plain(FaxEventBlockPushed, block),
        _ => unreachable!("the two crates are of one version"),
    }
}

/// What happened in the last step, in order. `size` is that of one, and `capacity` how many fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_events(
    session: *const FaxSession,
    out: *mut FaxEvent,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        let session = &shared(session, "session")?.0;
        put_list(|| session.events().map(translate), out, size, capacity, count)
    })
}
