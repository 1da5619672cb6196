//! Writes out what earlier builds have noted in a game: new kinds, numbers, pictures and placings.

use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{DAMAGES, SIZE_WIDTHS, SIZES};
use faxsprite_engine::data::{Loot, Note, Placement, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_picture::sheet::{Layout, sprite_sheet};

/// A script, and the pictures that it names.
pub struct Extracted {
    pub text: String,
    /// The name of each PNG, which lies beside the script, and its bytes.
    pub sheets: Vec<(String, Vec<u8>)>,
}

/// All of a game's scripts, or only one sprite's, with the lines that made its changes. The names of
/// the pictures start with `prefix`; with none, their lines are comments.
pub fn extract_game(data: &GameData, only: Option<u8>, prefix: Option<&str>) -> Extracted {
    let scripts = match only {
        Some(id) => super::extract_sprite(&data.tables, &data.sprite_names, id),
        None => super::extract(&data.tables, &data.sprite_names),
    };
    let is_made = |id| {
        data.notes.iter().any(|note| matches!(*note, Note::Kind { id: made, .. } if made == id))
    };
    let name = |id: u8| data.sprite_names[usize::from(id)].as_str();
    let (mut lines, mut sheets) = (Vec::new(), Vec::new());
    for note in &data.notes {
        let (Note::Kind { id, .. }
        | Note::Stats(id)
        | Note::Art(id)
        | Note::Placed(_, Placement { id, .. })
        | Note::Removed(_, Placement { id, .. })) = *note;
        let who = name(id);
        match *note {
            _ if only.is_some_and(|only| only != id) => {}
            Note::Kind { like, .. } => {
                let model = if is_made(like) { like.to_string() } else { name(like).into() };
                lines.push(format!(".sprite {id} like={model} name={who}"));
            }
            Note::Stats(_) => lines.extend(stats(data, id)),
            Note::Art(_) => {
                let Some((layout, sheet)) = Layout::of(data, id).zip(sprite_sheet(data, id)) else {
                    continue;
                };
                let Layout { poses, origin: (x, y), .. } = layout;
                let file = format!("{}{who}.png", prefix.unwrap_or_default());
                let mark = if prefix.is_some() { "" } else { "; " };
                lines.push(format!(
                    "{mark}.art {who} \"{file}\" poses={poses} origin_x={x} origin_y={y}"
                ));
                sheets.push((file, sheet.png()));
            }
            // An editor may have changed the screen since.
            Note::Placed(on, sprite)
                if !data.screen_at(on).is_ok_and(|it| it.placements.contains(&sprite)) => {}
            Note::Placed(on, Placement { x, y, value, .. }) => {
                let dialogue =
                    if value == NONE { String::new() } else { format!(" dialogue={value}") };
                lines.push(format!(".place {on} {who} x={x} y={y}{dialogue}"));
            }
            Note::Removed(on, Placement { x, y, .. }) => {
                lines.push(format!(".remove {on} {who} x={x} y={y}"))
            }
        }
    }
    if lines.is_empty() {
        return Extracted { text: scripts, sheets };
    }
    let section = format!(
        "[bscript]\n\n; What faxsprite has built into this ROM. Echoes of Eolis does not read these.\n{}\n",
        lines.join("\n")
    );
    Extracted { text: scripts.replacen("[bscript]\n", &section, 1), sheets }
}

fn stats(data: &GameData, id: u8) -> Vec<String> {
    let Ok(stats) = data.stats(id) else { return Vec::new() };
    let (who, tables) = (&data.sprite_names[usize::from(id)], &data.tables);
    let mut line = format!(".stats {who} health={}", stats.health);
    if u16::from(id) < DAMAGES.len {
        line += &format!(" damage={} experience={}", stats.damage, stats.experience);
    }
    line.extend(data.category(id).map(|category| format!(" category={}", category.name())));
    line.extend(
        Some(tables.get(SIZES, id))
            .filter(|&size| u16::from(size) < SIZE_WIDTHS.len)
            .map(|size| format!(" size={size}")),
    );
    for spell in Resistance::SPELLS {
        line += &format!(
            " {}={}",
            SPELL_NAMES[usize::from(spell)],
            Resistance::of(tables, id, spell).name()
        );
    }
    line +=
        &format!(" drop={}", Loot::of(tables, id).map_or("none".into(), |loot| loot.to_string()));
    let (body, target) = (stats.body, (stats.target_width, stats.target_height));
    let hitbox = format!(
        ".hitbox {who} x={} y={} width={} height={} target_width={} target_height={}",
        body.x as i8, body.y as i8, body.width, body.height, target.0, target.1
    );
    vec![line, hitbox]
}
