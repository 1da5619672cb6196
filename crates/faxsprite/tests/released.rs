//! All that release 0.1.0 promised, as code that stops compiling if a promise is broken. Lines are
//! added here at a release, and never changed.

#![allow(dead_code)]

use faxsprite::*;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{BitOr, BitOrAssign};
use std::panic::{RefUnwindSafe, UnwindSafe};

macro_rules! methods {
    ($type:ident: $(fn $name:ident($($arg:ident: $of:ty),*) $(-> $result:ty)?;)*) => {
        const _: () = { $(fn $name($($arg: $of),*) $(-> $result)? { $type::$name($($arg),*) })* };
    };
}

/// With `..`, the type may gain fields.
macro_rules! fields {
    ($($type:ident { $($name:ident: $of:ty),* $(; $more:tt)? })*) => {
        $(const _: fn($type) -> ($($of,)*) = |$type { $($name,)* $($more)? }| ($($name,)*);)*
    };
}

/// In order, since a cast gives their numbers. With `_`, the type may gain variants.
macro_rules! variants {
    ($($type:ident { $($name:ident),* $(; $more:tt)? })*) => {$(
        const _: fn($type) = |it| match it { $($type::$name => (),)* $($more => ())? };
        const _: () = {
            let mut next = 0;
            $(assert!($type::$name as usize == next); next += 1;)*
            assert!(next > 0);
        };
    )*};
}

macro_rules! traits {
    ($([$($bounds:tt)*] for $($type:ty),*;)*) => {$(
        const _: () = {
            const fn has<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
            $(has::<$type>();)*
        };
    )*};
}

methods! { Buttons:
    fn from_bits(bits: u8) -> Buttons;
    fn bits(it: Buttons) -> u8;
    fn contains(it: Buttons, other: Buttons) -> bool;
}
methods! { Error: fn kind(it: &Error) -> ErrorKind; }
methods! { Fault:
    fn code(it: &Fault) -> &'static str;
    fn slot(it: &Fault) -> Option<u8>;
    fn address(it: &Fault) -> u16;
}
methods! { Game:
    fn starter() -> Game;
    fn from_rom(rom: &[u8]) -> Result<Game, Error>;
    fn from_patched_rom(rom: &[u8], patches: &[&[u8]]) -> Result<Game, Error>;
    fn add_scripts(it: &mut Game, name: &str, text: &str) -> Result<(), Error>;
    fn load_scripts(it: &mut Game, path: &str, read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<(), Error>;
    fn warnings(it: &Game) -> &str;
    fn is_native(it: &Game) -> bool;
    fn screens(it: &Game) -> impl Iterator<Item = Screen> + Send + Sync;
    fn find_screen(it: &Game, name: &str) -> Result<Screen, Error>;
    fn find_sprite(it: &Game, name: &str) -> Result<u8, Error>;
    fn sprite_name(it: &Game, id: u8) -> Option<&str>;
    fn add_room(it: &mut Game, like: Screen, text: &str) -> Result<Screen, Error>;
    fn join(it: &mut Game, from: Screen, side: Side, to: Screen) -> Result<(), Error>;
    fn place_sprite(it: &mut Game, screen: Screen, id: u8, x: u8, y: u8) -> Result<(), Error>;
    fn copy_sprite(it: &mut Game, like: u8, id: u8, name: &str) -> Result<(), Error>;
    fn stats(it: &Game, id: u8) -> Result<Stats, Error>;
    fn set_stats(it: &mut Game, id: u8, stats: &Stats) -> Result<(), Error>;
}
methods! { Scene:
    fn load(path: &str, rom: Option<&[u8]>, read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Scene, Error>;
    fn start(it: &Scene) -> Session;
    fn frames(it: &Scene) -> u32;
    fn step(it: &Scene, session: &mut Session) -> Result<(), Stop>;
}
methods! { Session:
    fn new(game: &Game, screen: Screen) -> Result<Session, Error>;
    fn from_ram(game: &Game, ram: &[u8; 2048]) -> Session;
    fn step(it: &mut Session, held: Buttons) -> Result<(), Stop>;
    fn step_sprites(it: &mut Session, hero: &OwnHero, held: Buttons) -> Result<(), Stop>;
    fn status(it: &Session) -> Result<(), Stop>;
    fn fault_report(it: &Session) -> Option<String>;
    fn events(it: &Session) -> impl Iterator<Item = Event> + Send + Sync;
    fn frame(it: &Session) -> u32;
    fn game(it: &Session) -> &Game;
    fn screen(it: &Session) -> Screen;
    fn load_screen(it: &mut Session, screen: Screen) -> Result<(), Error>;
    fn spawn(it: &mut Session, id: u8, x: u8, y: u8) -> Result<u8, Error>;
    fn snapshot(it: &Session) -> Snapshot;
    fn restore(it: &mut Session, snapshot: &Snapshot);
    fn ram(it: &Session) -> &[u8; 2048];
    fn ram_mut(it: &mut Session) -> &mut [u8; 2048];
    fn write_trace(it: &Session, out: impl io::Write) -> io::Result<()>;
    fn hero(it: &Session) -> Hero;
    fn place_hero(it: &mut Session, x: u8, y: u8);
    fn set_hero(it: &mut Session, key: &str, value: impl Display) -> Result<(), Error>;
    fn sprites(it: &Session) -> impl Iterator<Item = Sprite<'_>> + Send + Sync;
    fn sprite(it: &Session, slot: u8) -> Option<Sprite<'_>>;
    fn poses(it: &Session) -> impl Iterator<Item = Pose> + Send + Sync;
    fn terrain(it: &Session, x: u8, y: u8) -> Terrain;
    fn draw(it: &Session, layers: Layers, rgba: &mut [u8]) -> Result<(), Error>;
}

const _: OwnHero = OwnHero::new(0, 0, Facing::Left);
const _: () = assert!(Buttons::from_bits(3).contains(Buttons::LEFT) && Buttons::A.bits() == 0x80);

fields! {
    Rect { x: u8, y: u8, width: u8, height: u8 }
    Screen { area: u8, number: u8 }
    Hero {
        x: u8, y: u8, facing: Facing, health: u8, health_fraction: u8, magic: u8, gold: u32,
        experience: u16, invulnerable: u8, knocked_back: bool, strike: Option<Rect>; ..
    }
    OwnHero { x: u8, y: u8, facing: Facing, strike: Option<Rect>, spell: Option<(u8, u8)>; .. }
    Pose { slot: u8, id: u8, number: u8, x: u8, y: u8, mirrored: bool, upside_down: bool; .. }
    Sprite {
        slot: u8, id: u8, name: &str, category: Category, x: u8, y: u8, facing: Facing, health: u8,
        phase: u8, hidden: bool, knocked_back: bool, body: Rect; ..
    }
    Stats {
        category: Category, health: u8, damage: u8, experience: u8, body: Rect, target_width: u8,
        target_height: u8; ..
    }
}

variants! {
    Attack { Weapon, Spell }
    Category { Monster, Reward, Person, Effect, Trigger, Item, Shot, Boss }
    Facing { Left, Right }
    Side { Left, Right, Top, Bottom }
    ErrorKind { Rom, Patch, Script, Scene, NotFound, Invalid, Full, ShortBuffer, NeedsNative; _ }
    Layers { All, WithoutHero, Blocks; _ }
    Terrain { Open, Solid, Ladder; _ }
}

traits! {
    [Sized] for Game, Scene, Session;
    [Eq + Hash] for Snapshot;
    [Copy + Eq + Hash] for Attack, Category, ErrorKind, Event, Facing, Hero, OwnHero, Pose, Side,
        Sprite, Stats, Terrain;
    [Copy + Eq + Hash + Default] for Layers, Rect;
    [Copy + Eq + Hash + Default + BitOr<Output = Buttons> + BitOrAssign] for Buttons;
    [Copy + Ord + Hash + Default + Display] for Screen;
    [Copy + Eq + Hash + std::error::Error] for Fault, Stop;
    [std::error::Error] for Error;
}

fn payloads(event: Event, stop: Stop) -> Option<Fault> {
    match event {
        Event::Sound { id, .. } | Event::Music { id, .. } => _ = [0u8, id],
        Event::Dialogue { script, .. } => _ = [0u8, script],
        Event::PickUp { slot, id, value, .. } => _ = [0u8, slot, id, value],
        Event::Spawn { slot, id, parent, .. } => _ = [0u8, slot, id, parent],
        Event::SpriteHit { slot, id, by, damage, .. } => {
            _ = ([0u8, slot, id, damage], [Attack::Spell, by]);
        }
        Event::SpriteDied { slot, id, .. } | Event::ShieldBlock { slot, id, .. } => {
            _ = [0u8, slot, id];
        }
        Event::HeroHit { slot, id, damage, .. } => _ = ([0u8, slot, id], [0u16, damage]),
        Event::SpellCast { spell, .. } => _ = [0u8, spell],
        Event::ItemUsed { item, .. } => _ = [0u8, item],
        Event::Edge { side, to, .. } => _ = ([Side::Top, side], [Screen::default(), to]),
        Event::Door { block, .. } | Event::BlockPushed { block, .. } => _ = [0u8, block],
        Event::Passage { to, .. } => _ = [Screen::default(), to],
        Event::Elixir { .. } | Event::HeroDied { .. } | Event::BuildingExit { .. } => {}
        _ => {}
    }
    match stop {
        Stop::Fault(fault) => Some(fault),
        Stop::HeroDied => None,
        _ => None,
    }
}

#[test]
fn the_constants_keep_their_values() {
    use Buttons as B;
    let buttons = [B::NONE, B::RIGHT, B::LEFT, B::DOWN, B::UP, B::START, B::SELECT, B::B, B::A];
    assert_eq!(buttons.map(B::bits), [0, 1, 2, 4, 8, 16, 32, 64, 128]);
    let sizes = [RAM_SIZE, PICTURE_WIDTH, PICTURE_HEIGHT, PICTURE_SIZE, STATUS_BAR_HEIGHT];
    assert_eq!(sizes, [2048usize, 256, 240, 245_760, 32]);
    assert_eq!(Category::ALL.map(|category| category as u8), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(Layers::default(), Layers::All);
}
