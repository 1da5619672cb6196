//! A kind's sheet in motion: each of its animations, and all of its poses in turn.

use crate::ui::stage::colour_image;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{Image, Rect, TextureHandle, TextureOptions, Ui, vec2};
use faxsprite_engine::data::sequences::{Sequence, of_kind};
use faxsprite_picture::sheet::{pose_count, sprite_sheet};
use faxsprite_play::Game;

/// The frames for which each pose of the whole sheet shows.
const POSE_FRAMES: u8 = 20;
/// One that does not loop starts again after its last pose has stood for this many frames.
const REST: u32 = 45;

/// A sheet and its animations, by the kind and the build.
pub type Sheets = widgets::Cached<(u8, u64), (Option<TextureHandle>, Vec<(String, Sequence)>)>;

pub fn show(ui: &mut Ui, shared: &Shared, sheets: &mut Sheets, id: u8) {
    let game = shared.bench.game();
    let poses = pose_count(game.data(), id);
    let (sheet, named) = sheets.get((id, shared.bench.builds()), || {
        let load = |it| ui.load_texture("sheet", colour_image(&it), TextureOptions::NEAREST);
        (sprite_sheet(game.data(), id).map(load), named(game, id, poses))
    });
    let Some(sheet) = sheet else {
        ui.weak("It has no picture.");
        return;
    };
    let (cell, now) = (vec2(1.0 / f32::from(poses), 1.0), (shared.bench.now * 60.0) as u32);
    let size = sheet.resolution_vec2() * cell;
    for (name, sequence) in named {
        let length: u32 = sequence.steps.iter().map(|&[_, frames]| u32::from(frames)).sum();
        let pose = sequence.pose_at(if sequence.loops { now } else { now % (length + REST) });
        let part = Rect::from_min_size([cell.x * f32::from(pose), 0.0].into(), cell);
        let zoom = if size.max_elem() > 48.0 { 1.0 } else { 2.0 };
        ui.horizontal(|ui| {
            ui.add(Image::new((sheet.id(), size * zoom)).uv(part).bg_fill(theme::RAISED));
            ui.label(format!("{name}\npose {pose}"));
        });
    }
    ui.request_repaint();
}

fn named(game: &Game, id: u8, poses: u8) -> Vec<(String, Sequence)> {
    let programs = game.assemblies().rev().flat_map(|assembly| &assembly.program);
    let names = Vec::from_iter(programs.flat_map(|program| &program.animation_names));
    let name = |number| match names.iter().find(|(its, _)| *its == number) {
        Some((_, name)) => name.clone(),
        None => format!("animation {number}"),
    };
    let steps = (0..poses).map(|pose| [pose, POSE_FRAMES]).collect();
    let all = Sequence { number: 0, steps, loops: true, is_hurt: false };
    let own = of_kind(&game.data().tables, id).into_iter().map(|it| (name(it.number), it));
    own.chain([("every pose".into(), all)]).collect()
}
