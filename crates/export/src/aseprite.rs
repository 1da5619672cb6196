//! Sheets as Aseprite's JSON, which game engines import, with our numbers beside it.

use crate::specimen::Specimen;
use crate::timing::Sequence;
use crate::{VERSION, world};
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Loot, Placement, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_picture::sheet::{Layout, pose_frame};
use faxsprite_play::Game;
use serde_json::{Map, Value, json};

const FRAMES_A_SECOND: f64 = 60.0988;
/// How long each pose lasts in the tag that lists them all.
const LISTED_FRAMES: usize = 8;

/// A box from the sprite's position: x, y, width and height.
pub type Bounds = [i32; 4];

/// An animation on one row of a sheet: each step's pose, and its number of frames.
pub struct Tag {
    pub name: String,
    pub row: usize,
    pub steps: Vec<(u8, usize)>,
}

/// That of a kind of sprite.
pub fn document(game: &Game, specimen: &Specimen) -> Value {
    let (data, id) = (game.data(), specimen.id);
    let layout = Layout::of(data, id);
    let mut document =
        layout.map_or(json!({ "frames": [] }), |it| sprite_sheet(data, specimen, it));
    let boxes = boxes(data, specimen).map(|(name, bounds)| (name.into(), rectangle(bounds)));
    let pose = |pose| {
        let axis =
            pose_frame(data, id, pose).map(|it| i32::from(it.offset_x) + i32::from(it.pivot));
        json!({ "pose": pose, "mirror_x": axis })
    };
    let timing = |Sequence { phases, steps, repeats }: &Sequence| {
        let steps = steps.iter().map(|(pose, frames)| json!({ "pose": pose, "frames": frames }));
        json!({ "phases": phases, "repeats": repeats, "steps": Value::from_iter(steps) })
    };
    let home = |(screen, at): &(_, Placement)| json!({ "screen": format!("{screen}"), "x": at.x, "y": at.y });
    let loot = |loot: Loot| json!({ "kind": if matches!(loot, Loot::Coin(_)) { "coin" } else { "bread" }, "value": loot.worth() });
    let owners = faxsprite_script::owners_in_script(&data.tables, id).into_iter();
    document["faxsprite"] = json!({
        "version": VERSION,
        "id": id,
        "name": specimen.name,
        "category": data.category(id).map(|category| category.name()),
        "origin": layout.map(|it| json!({ "x": it.origin.0, "y": it.origin.1 })),
        "poses": Value::from_iter((0..layout.map_or(0, |it| it.poses)).map(pose)),
        "animation": data.animations[usize::from(id)].map(|animation| animation.name()),
        "timings": Value::from_iter(specimen.sequences.iter().map(timing)),
        "boxes": Map::from_iter(boxes),
        "stats": Map::from_iter(stats(data, id).map(|(name, value)| (name.into(), value.into()))),
        "spell_damage": Map::from_iter(spell_damage(data, id).map(|(spell, share)| (spell.into(), share.into()))),
        "drop": Loot::of(&data.tables, id).map(loot),
        "behaviours": Value::from_iter(specimen.behaviours.iter().map(|it| it.mnemonic)),
        "constants": Value::from_iter(owners.flat_map(|it| it.tunables).map(|it| world::constant(it, data))),
        "makes": specimen.makes,
        "placements": Value::from_iter(specimen.homes.iter().map(home)),
    });
    document
}

/// The frames are first the poses in order, and then those of each sequence, on the same cells.
fn sprite_sheet(data: &GameData, specimen: &Specimen, layout: Layout) -> Value {
    let listed = (0..layout.poses).map(|pose| (pose, LISTED_FRAMES)).collect();
    let mut tags = vec![Tag { name: "poses".into(), row: 0, steps: listed }];
    tags.extend(specimen.sequences.iter().map(|sequence| {
        let shown = sequence.steps.iter().filter_map(|&(pose, frames)| Some((pose?, frames)));
        let steps = shown.filter(|it| it.0 < layout.poses).collect();
        Tag { name: format!("phase-{}", sequence.phases[0]), row: 0, steps }
    }));
    let mut document = sheet(&specimen.file_name("png"), layout, 1, &tags);
    document["meta"]["slices"] =
        boxes(data, specimen).map(|(name, bounds)| slice(name, layout, [bounds])).collect();
    document
}

/// The `frames` and the `meta` of a sheet, without slices.
pub fn sheet(image: &str, layout: Layout, rows: usize, tags: &[Tag]) -> Value {
    let Layout { poses, width, height, .. } = layout;
    let (mut frames, mut ranges) = (Vec::new(), Vec::new());
    for Tag { name, row, steps } in tags.iter().filter(|tag| !tag.steps.is_empty()) {
        let (from, to) = (frames.len(), frames.len() + steps.len() - 1);
        ranges.push(json!({ "name": name, "from": from, "to": to, "direction": "forward" }));
        frames.extend(steps.iter().zip(from..).map(|(&(pose, length), index)| {
            json!({
                "filename": index.to_string(),
                "frame": { "x": usize::from(pose) * width, "y": row * height, "w": width, "h": height },
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
                "sourceSize": { "w": width, "h": height },
                "duration": (length as f64 * 1000.0 / FRAMES_A_SECOND).round() as u32,
            })
        }));
    }
    let meta = json!({
        "app": "faxsprite",
        "version": env!("CARGO_PKG_VERSION"),
        "image": image,
        "format": "RGBA8888",
        "size": { "w": usize::from(poses.max(1)) * width, "h": rows * height },
        "scale": "1",
        "frameTags": ranges,
        "layers": [{ "name": "sprite", "opacity": 255, "blendMode": "normal" }],
    });
    json!({ "frames": frames, "meta": meta })
}

/// A box on each frame in turn. The last stays for the rest.
pub fn slice(name: &str, layout: Layout, boxes: impl IntoIterator<Item = Bounds>) -> Value {
    let keys = boxes.into_iter().enumerate().map(|(frame, [x, y, w, h])| {
        let bounds = json!({ "x": layout.origin.0 + x, "y": layout.origin.1 + y, "w": w, "h": h });
        json!({ "frame": frame, "bounds": bounds, "pivot": { "x": -x, "y": -y } })
    });
    json!({ "name": name, "color": "#0000ffff", "keys": Value::from_iter(keys) })
}

pub fn rectangle([x, y, width, height]: Bounds) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

/// What touches the hero, what his weapon hits, and what walls and spells meet.
pub fn boxes(data: &GameData, specimen: &Specimen) -> impl Iterator<Item = (&'static str, Bounds)> {
    let (id, class) = (specimen.id, specimen.size);
    let [width, height] =
        [SIZE_WIDTHS, SIZE_HEIGHTS].map(|it| i32::from(data.tables.get(it, class)) + 1);
    data.stats(id).into_iter().flat_map(move |stats| {
        let [x, y] = [stats.body.x, stats.body.y].map(|offset| offset.cast_signed().into());
        [
            ("body", [x, y, stats.body.width.into(), stats.body.height.into()]),
            ("target", [0, 0, stats.target_width.into(), stats.target_height.into()]),
            ("bulk", [0, 0, width, height]),
        ]
    })
}

pub fn stats(data: &GameData, id: u8) -> impl Iterator<Item = (&'static str, u8)> {
    let tables =
        [("health", FULL_HEALTHS), ("damage", DAMAGES), ("experience", EXPERIENCE_REWARDS)];
    let entry = move |table| data.tables.entries(table).get(usize::from(id)).copied().unwrap_or(0);
    tables.into_iter().map(move |(name, table)| (name, entry(table)))
}

/// The share of each spell's damage that it takes.
pub fn spell_damage(data: &GameData, id: u8) -> impl Iterator<Item = (&'static str, f64)> {
    let share = move |spell| [1.0, 0.5, 0.0][Resistance::of(&data.tables, id, spell) as usize];
    SPELL_NAMES.into_iter().zip((0..).map(share))
}
