//! Writes out what a game has beyond its scripts: new kinds, numbers, pictures and placings.

use super::stats;
use crate::world::{axis_of, is_foe, line_of};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Note, ScreenId};
use faxsprite_picture::sheet::{Layout, pose_count, sprite_sheet};
use std::collections::BTreeSet;

/// A script, and the pictures that it names.
pub struct Extracted {
    pub text: String,
    /// The name of each PNG, which lies beside the script, and its bytes.
    pub sheets: Vec<(String, Vec<u8>)>,
}

/// All of a game's scripts, or only one sprite's, with the lines that made its changes. The names of
/// the pictures start with `prefix`.
pub fn extract_game(data: &GameData, only: Option<u8>, prefix: Option<&str>) -> Extracted {
    let mut scripts = match only {
        Some(id) => super::extract_sprite(&data.tables, &data.sprite_names, id),
        None => super::extract(&data.tables, &data.sprite_names),
    };
    let is_made = |id| {
        data.notes.iter().any(|note| matches!(*note, Note::Kind { id: made, .. } if made == id))
    };
    let name = |id: u8| data.sprite_names[usize::from(id)].as_str();
    let (mut lines, mut sheets) = (Vec::new(), Vec::new());
    let screens = only.map(|id| screens_with(data, id));
    for note in &data.notes {
        let id = note.id().unwrap_or_default();
        let who = name(id);
        let is_wanted = match note.screen() {
            Some(on) => screens.as_ref().is_none_or(|screens| screens.contains(&on)),
            None => only.is_none_or(|only| only == id),
        };
        match *note {
            _ if !is_wanted => {}
            Note::Replaced(..) | Note::Scaled { .. } | Note::Copied(..) => {}
            Note::Removed(on, ..)
                if data.notes.contains(&Note::Cleared(on)) && is_foe(data, id) => {}
            Note::Kind { like, .. } => {
                let model = if is_made(like) { like.to_string() } else { name(like).into() };
                lines.push(format!(".sprite {id} like={model} name={who}"));
            }
            Note::Stats(_) => lines.extend(stats::lines(data, id)),
            Note::Art(_) => {
                let (Layout { poses, origin: (x, y), .. }, png) = sheet(data, id);
                let file = format!("{}{who}.png", prefix.unwrap_or_default());
                let pivot = axis_of(data, id).map(|axis| format!(" pivot_x={}", x + axis));
                lines.push(format!(
                    ".art {who} \"{file}\" poses={poses} origin_x={x} origin_y={y}{}",
                    pivot.unwrap_or_default()
                ));
                sheets.push((file, png));
            }
            // An editor may have changed the screen since.
            Note::Placed(on, sprite)
                if !data.screen_at(on).is_ok_and(|it| it.placements.contains(&sprite)) => {}
            Note::Placed(..) | Note::Removed(..) | Note::Cleared(_) => {
                lines.extend(line_of(*note, who))
            }
        }
    }
    let is_noted = |id| data.notes.contains(&Note::Stats(id));
    let wanted = data.tables.ids().filter(|&id| only.is_none_or(|only| only == id));
    let mut changed = Vec::new();
    for id in wanted.filter(|&id| is_noted(id) || stats::differs_from_usa(data, id)) {
        changed.extend(stats::lines(data, id).into_iter().filter(|_| !is_noted(id)));
        let to_uncomment = format!("; .stats {} ", name(id));
        scripts =
            scripts.split_inclusive('\n').filter(|it| !it.starts_with(&to_uncomment)).collect();
    }
    let mut section = "[bscript]\n".to_owned();
    for (title, lines) in [
        ("What faxsprite has built into this ROM", lines),
        ("Numbers that differ from the USA game's", changed),
    ] {
        if !lines.is_empty() {
            section += &format!(
                "\n; {title}. Echoes of Eolis does not read these.\n{}\n",
                lines.join("\n")
            );
        }
    }
    Extracted { text: scripts.replacen("[bscript]\n", &section, 1), sheets }
}

/// The screens on which a build has placed a kind. A file replaces all earlier lines of a screen that
/// it names, so all of theirs must be extracted with the kind.
fn screens_with(data: &GameData, id: u8) -> BTreeSet<ScreenId> {
    let screen = |note: &Note| match *note {
        Note::Placed(screen, sprite) if sprite.id == id => Some(screen),
        _ => None,
    };
    data.notes.iter().filter_map(screen).collect()
}

/// A kind's sheet as a PNG. Art that shows nothing has clear cells.
fn sheet(data: &GameData, id: u8) -> (Layout, Vec<u8>) {
    if let Some((layout, sheet)) = Layout::of(data, id).zip(sprite_sheet(data, id)) {
        return (layout, sheet.png());
    }
    let (poses, mut file) = (pose_count(data, id).max(1), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, 8 * u32::from(poses), 8);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = vec![0; 8 * 8 * 4 * usize::from(poses)];
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("memory takes a picture of the size that its header gives");
    (Layout { poses, width: 8, height: 8, origin: (0, 0) }, file)
}
