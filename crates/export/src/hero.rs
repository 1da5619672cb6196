//! The hero, his gear and his spells as sheets. The engine draws each cell, so none can be misplaced.

use crate::aseprite::{self, Bounds, Tag};
use crate::{Files, VERSION, fixes, json};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Table, Tables};
use faxsprite_engine::gear::*;
use faxsprite_engine::hitbox::{self, Rect};
use faxsprite_engine::part::{HeroPart, Part};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::story::Kind;
use faxsprite_engine::{GameData, Ram, oam, screen};
use faxsprite_picture::sheet::{Figure, Layout, figure_sheet};
use faxsprite_play::Game;
use serde_json::{Value, json};

/// Where all is drawn, far from any edge.
const MIDDLE: (u8, u8) = (120, 88);
const FACINGS: [&str; 2] = ["left", "right"];
/// The columns of the sheets of his body, weapons and shields.
const POSES: [&str; 10] = [
    "walk-0", "walk-1", "walk-2", "walk-3", "jump", "swing-0", "swing-1", "swing-2", "climb-0",
    "climb-1",
];
/// For each pose of each spell: a time of the frame clock that shows it, and the spell's phase.
const SPELL_POSES: [&[(u8, u8)]; 5] = [
    &[(0, 0), (4, 0), (8, 0), (12, 0)],
    &[(0, 0), (4, 0)],
    &[(2, 0), (6, 0)],
    &[(0, 0), (8, 0), (16, 0), (24, 0)],
    &[(0, 0), (8, 0), (0, 1), (4, 1)],
];
const TILTE: u8 = 4;
const BURST_TILTE: u8 = 11;
/// By then a burst's shards have left the screen.
const MOST_BURST_POSES: u8 = 40;

pub struct Sheet {
    /// Its file's, without the folder or the extension.
    pub name: String,
    pub layout: Layout,
    /// Facing left, then right.
    rows: [Vec<Cell>; 2],
    tags: Vec<(&'static str, Vec<(u8, usize)>)>,
}

struct Cell {
    figure: Figure,
    /// The box with which it collides, if it does.
    bounds: Option<Bounds>,
}

/// `hero.json`, and each sheet with its own JSON.
pub fn files(game: &Game, sheets: &[Sheet]) -> Files {
    let mut files = Files::from([("hero.json".into(), json::text(&document(game)).into())]);
    for sheet in sheets {
        let rows = sheet.rows.each_ref().map(|row| row.iter().map(|cell| &cell.figure));
        files.insert(sheet_path(&sheet.name), figure_sheet(sheet.layout, rows).png());
        files.insert(format!("hero/{}.json", sheet.name), json::text(&sheet.document()).into());
    }
    files
}

pub fn sheet_path(name: &str) -> String {
    format!("hero/{name}.png")
}

/// The name of the sheet of a piece of gear or a spell. Armour and weapons have a second one, for a
/// hero who holds a shield.
pub fn sheet_name(thing: Thing, with_shield: bool) -> String {
    let kind = ["weapon", "armour", "shield", "spell"][thing.kind() as usize];
    format!("{kind}-{}{}", thing.name(), if with_shield { "-with-shield" } else { "" })
}

pub fn things(kind: Kind) -> impl Iterator<Item = Thing> {
    Thing::known().filter(move |thing| thing.kind() == kind && thing.special_bit().is_none())
}

/// What a piece of gear or a spell does, in numbers.
pub fn stats(game: &Game, thing: Thing) -> Vec<(&'static str, u8)> {
    let entry = |table: Table| game.data().tables.get(table, thing.number());
    match thing.kind() {
        Kind::Weapon => {
            let names = ["damage", "with_pendant", "with_glove", "with_both"];
            names.into_iter().zip(fixes::blows(game, thing.number())).collect()
        }
        Kind::Armour if thing.number() == 0 => vec![("eighths_stopped", 0)],
        Kind::Armour => vec![("eighths_stopped", entry(ARMOUR_EIGHTHS))],
        Kind::Spell => vec![("damage", entry(SPELL_DAMAGES)), ("cost", entry(SPELL_COSTS))],
        Kind::Shield | Kind::Item => Vec::new(),
    }
}

/// The x offsets, and the y offsets, at which he holds each weapon. The game finds these lists
/// through pointers.
pub fn grips(tables: &Tables) -> [Vec<Vec<i8>>; 2] {
    [(WEAPON_X_POINTERS, 16), (WEAPON_Y_POINTERS, 8)].map(|(pointers, length)| {
        let starts = (0..pointers.len as u8 / 2).map(|index| tables.word(pointers, index));
        let list = |start: u16| {
            (0..length).map(|it| tables.at(start.wrapping_add(it)).cast_signed()).collect()
        };
        starts.map(list).collect()
    })
}

fn document(game: &Game) -> Value {
    let entry = |thing: Thing| {
        let mut entry = json!({ "number": thing.number(), "name": thing.to_string() });
        let path = |with_shield| sheet_path(&sheet_name(thing, with_shield)).into();
        match thing.kind() {
            Kind::Weapon | Kind::Armour => {
                (entry["sheet"], entry["sheet_with_shield"]) = (path(false), path(true));
            }
            Kind::Shield if thing.number() == BEST => entry["sheet"] = Value::Null,
            Kind::Shield | Kind::Spell => entry["sheet"] = path(false),
            Kind::Item => {}
        }
        stats(game, thing).into_iter().for_each(|(name, value)| entry[name] = value.into());
        entry
    };
    let list = |kind| Value::from_iter(things(kind).map(entry));
    let [across, down] = grips(&game.data().tables);
    json!({
        "version": VERSION,
        "weapon_across": across,
        "weapon_down": down,
        "poses": POSES,
        "weapons": list(Kind::Weapon),
        "armours": list(Kind::Armour),
        "shields": list(Kind::Shield),
        "spells": list(Kind::Spell),
        "items": list(Kind::Item),
        "special_items": SPECIAL_ITEM_NAMES,
    })
}

/// Those of his body, weapons and shields share one layout, so that their cells lie on one another.
pub fn sheets(data: &GameData) -> Vec<Sheet> {
    let in_hand = things(Kind::Shield).filter(|it| it.number() != BEST).map(|it| (it, false));
    let either_way = things(Kind::Armour).chain(things(Kind::Weapon));
    let worn = either_way.flat_map(|it| [(it, false), (it, true)]).chain(in_hand);
    let worn = Vec::from_iter(worn.map(|(thing, with_shield)| {
        let row =
            |right| (0..10).map(|pose| worn_cell(data, thing, with_shield, right, pose)).collect();
        (sheet_name(thing, with_shield), [false, true].map(row))
    }));
    let layout = layout_of(worn.iter().map(|(_, rows)| rows));
    let swing = (5..).zip(data.tables.bytes(SWING_FRAMES).iter().map(|&it| it.max(1).into()));
    let tags = vec![
        ("stand", vec![(0, 8)]),
        ("walk", (0..4).map(|pose| (pose, 8)).collect()),
        ("jump", vec![(4, 8)]),
        ("swing", swing.collect()),
        ("climb", vec![(8, 16), (9, 16)]),
    ];
    let worn =
        worn.into_iter().map(|(name, rows)| Sheet { name, layout, rows, tags: tags.clone() });
    worn.chain(things(Kind::Spell).map(|it| spell_sheet(data, it))).chain([burst(data)]).collect()
}

fn layout_of<'a>(sheets: impl Iterator<Item = &'a [Vec<Cell>; 2]> + Clone) -> Layout {
    let poses = sheets.clone().map(|rows| rows[0].len()).max().unwrap_or(0);
    Layout::around(poses as u8, sheets.flatten().flatten().map(|cell| &cell.figure))
}

/// A hero with no gear, in an empty room.
fn blank(data: &GameData) -> Ram {
    let mut ram = screen::new_game();
    (ram[HERO_X], ram[HERO_Y]) = MIDDLE;
    ram[SPRITE_PALETTE] = data.screen(0, 0).map_or(0, |first| first.sprite_palette);
    ram
}

/// A part that has no frame to draw leaves an empty cell.
fn draw(data: &GameData, ram: &mut Ram, part: HeroPart) {
    oam::reset(ram);
    _ = Part::Hero(part).run(data, ram, &mut ());
}

/// The game's test counts one pixel more than each of his boxes' sizes.
fn bounds(Rect { x, y, width, height }: Rect, from: (u8, u8)) -> Bounds {
    let offset = |place: u8, from: u8| i32::from(place) - i32::from(from);
    [offset(x, from.0), offset(y, from.1), i32::from(width) + 1, i32::from(height) + 1]
}

fn worn_cell(data: &GameData, thing: Thing, with_shield: bool, right: bool, pose: u8) -> Cell {
    let mut ram = blank(data);
    let (byte, part) = match thing.kind() {
        Kind::Weapon => (WEAPON, HeroPart::DrawWeapon),
        Kind::Armour => (ARMOUR, HeroPart::DrawBody),
        _ => (SHIELD, HeroPart::DrawShield),
    };
    ram[SHIELD] = if with_shield { 0 } else { NONE };
    ram[byte] = thing.number();
    screen::dress_hero(&mut ram);
    ram.put(HERO_FACES_RIGHT, right);
    let (doing, clock, time) = match pose {
        0..4 => (HERO_WALKING, WALK_CLOCK, 8 * pose),
        4 => (HERO_JUMPING, JUMP_STEP, 0),
        5..8 => (HERO_SWINGING, SWING_PHASE, pose - 5),
        _ => (HERO_HOLDS_LADDER, WALK_CLOCK, 16 * (pose - 8)),
    };
    ram.put(doing, true);
    ram.put(HERO_AT_LADDER, true);
    ram[clock] = time;
    draw(data, &mut ram, part);
    let its_box = match part {
        HeroPart::DrawWeapon => hitbox::weapon(&ram),
        HeroPart::DrawShield => hitbox::shield(&ram, data),
        _ => Some(hitbox::hero(&ram, data)),
    };
    Cell { figure: Figure::of(data, &ram, MIDDLE), bounds: its_box.map(|it| bounds(it, MIDDLE)) }
}

/// The spell flies for a frame before it is drawn. Gives `None` if that ends it.
fn spell_cell(data: &GameData, kind: u8, right: bool, set: impl Fn(&mut Ram)) -> Option<Cell> {
    let mut ram = blank(data);
    (ram[SPELL], ram[SPELL_TIMER]) = (kind, 1);
    (ram[SPELL_X], ram[SPELL_Y]) = MIDDLE;
    ram.put(SPELL_HEADS_RIGHT, right);
    ram.put(SPELL_HEADS_DOWN, true);
    set(&mut ram);
    draw(data, &mut ram, HeroPart::Spell);
    let place = (ram[SPELL_X], ram[SPELL_Y]);
    let bounds = hitbox::spell(&ram, data).map(|it| bounds(it, place));
    (ram[SPELL] == kind).then(|| Cell { figure: Figure::of(data, &ram, place), bounds })
}

fn spell_sheet(data: &GameData, spell: Thing) -> Sheet {
    let poses = SPELL_POSES[usize::from(spell.number())];
    let rows = [false, true].map(|right| {
        Vec::from_iter(poses.iter().map(|&pose| {
            let set = |ram: &mut Ram| (ram[FRAME_CLOCK], ram[SPELL_PHASE]) = pose;
            let blank = || Cell { figure: Figure::default(), bounds: None };
            spell_cell(data, spell.number(), right, set).unwrap_or_else(blank)
        }))
    });
    let frames = usize::from(poses[1].0 - poses[0].0);
    let tags = match spell.number() {
        TILTE => vec![("fly", vec![(0, frames), (1, frames)]), ("dash", vec![(2, 4), (3, 4)])],
        _ => vec![("fly", (0..poses.len() as u8).map(|pose| (pose, frames)).collect())],
    };
    Sheet { name: sheet_name(spell, false), layout: layout_of([&rows].into_iter()), rows, tags }
}

/// Tilte after a hit, with all four shards in each cell.
fn burst(data: &GameData) -> Sheet {
    let rows = [false, true].map(|right| {
        let cell = |time| spell_cell(data, BURST_TILTE, right, |ram| ram[SPELL_TIMER] = time);
        Vec::from_iter((0..MOST_BURST_POSES).map_while(cell))
    });
    let tags = vec![("burst", (0..rows[0].len() as u8).map(|pose| (pose, 1)).collect())];
    Sheet { name: "spell-tilte-burst".into(), layout: layout_of([&rows].into_iter()), rows, tags }
}

impl Sheet {
    fn document(&self) -> Value {
        let tags = Vec::from_iter(FACINGS.into_iter().enumerate().flat_map(|(row, facing)| {
            self.tags.iter().map(move |(name, steps)| Tag {
                name: format!("{name}-{facing}"),
                row,
                steps: steps.clone(),
            })
        }));
        let mut document =
            aseprite::sheet(&format!("{}.png", self.name), self.layout, FACINGS.len(), &tags);
        let shown = tags.iter().flat_map(|tag| {
            tag.steps.iter().map(|&(pose, _)| &self.rows[tag.row][usize::from(pose)])
        });
        let keys = shown.map(|cell| cell.bounds.unwrap_or_default());
        document["meta"]["slices"] = json!([aseprite::slice("box", self.layout, keys)]);
        let Layout { poses, width, height, origin: (x, y) } = self.layout;
        let boxes = |row: usize| {
            Value::from_iter(self.rows[row].iter().map(|cell| cell.bounds.map(aseprite::rectangle)))
        };
        document["faxsprite"] = json!({
            "version": VERSION,
            "columns": poses,
            "cell": { "width": width, "height": height },
            "origin": { "x": x, "y": y },
            "boxes": { "left": boxes(0), "right": boxes(1) },
        });
        document
    }
}
