//! Gives a kind of sprite the poses of a sheet.

use super::cut::{Dot, Drawing, Pose, cut};
use super::sheet::Sheet;
use super::{Art, World, colours};
use crate::codes::{BAD_ART, NO_ROOM, ODD_SHEET};
use crate::{Diagnostic, Options};
use faxsprite_engine::GameData;
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::sprite_ids::{ROCK, ZORUGERIRU};
use faxsprite_engine::data::{Animation, Frame, Note, Outline};
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_picture::sheet::{
    Layout, animated_poses, pose_count, pose_frame, sprite_palettes, sprite_sheet,
};

/// The size of the hardware's list of sprites.
const MOST_CELLS: usize = 64;
/// A frame's grid has 16 tiles a side, and a cell need not lie on it.
const LARGEST_CELL: usize = 120;

type Problem = Box<Diagnostic>;

pub fn is_as_it_is(art: &Art, sheet: &Sheet, data: &GameData) -> bool {
    let is_same = |old: Vec<u8>| {
        old.chunks(4).zip(&sheet.pixels).all(|(old, new)| old == new || old[3] | new[3] == 0)
    };
    layout(art, sheet, data).is_ok_and(|layout| {
        Layout::of(data, art.id) == Some(layout)
            && axis_of(data, art.id) == Some(axis(art, sheet, layout, data))
            && sprite_sheet(data, art.id).is_some_and(|old| is_same(old.rgba()))
    })
}

/// The tiles and frames of a sheet, or `None` if the sprite looks like that already.
pub fn draw(
    world: &World,
    art: &Art,
    sheet: &Sheet,
    data: &GameData,
    options: &Options<'_>,
) -> Result<Option<Drawing>, Problem> {
    let (id, who) = (art.id, options.describe(art.id));
    let bad = |message: String| BAD_ART.at(art.path, message);
    if data.animations[usize::from(id)] == Some(Animation::Invisible) {
        let problem = BAD_ART.at(art.span, format!("{who} is never drawn"));
        return Err(problem
            .help(format!("make it a copy of a kind that is, with `.sprite {id} like=SPRITE`"))
            .into());
    }
    let layout = layout(art, sheet, data)?;
    if is_as_it_is(art, sheet, data) {
        return Ok(None);
    }
    let axis = axis(art, sheet, layout, data);
    let poses = poses(art, sheet, layout, axis, data)?;
    let drawing = cut(&poses, &lent_tiles(world, data, id), (-layout.origin.0, -layout.origin.1))
        .map_err(|clashes| colours::clashes(art, sheet, layout, &clashes, data))?;
    if let Some((pose, frame)) =
        drawing.frames.iter().enumerate().find(|(_, it)| it.cells.len() > MOST_CELLS)
    {
        let problem = bad(format!(
            "pose {pose} covers {} tiles, and the console draws {MOST_CELLS}",
            frame.cells.len()
        ));
        return Err(problem.help("make it smaller").into());
    }
    let is_off = |(frame, pose): (&Frame, &Pose)| {
        !frame.cells.is_empty() && i32::from(frame.axis()) != pose.axis
    };
    if let Some(pose) = drawing.frames.iter().zip(&poses).position(is_off) {
        let problem = bad(format!("pose {pose} lies too far from the line about which it turns"));
        return Err(problem.help("bring `pivot_x` nearer to its middle").into());
    }
    let room = usize::from(SCREEN_TILE_ROOM);
    if drawing.tiles.len() > room {
        let message = format!(
            "the sheet needs {} tiles, and a screen has room for {room}",
            drawing.tiles.len()
        );
        return Err(NO_ROOM
            .at(art.path, message)
            .help("use fewer: those that repeat, also flipped, are stored once")
            .into());
    }
    Ok(Some(drawing))
}

/// Warns about a sheet that can be built, but is probably a mistake.
pub fn oddity(art: &Art, sheet: &Sheet, data: &GameData) -> Option<Diagnostic> {
    let (new, old) = (layout(art, sheet, data).ok()?, Layout::of(data, art.id)?);
    let clear = sheet.pixels.iter().filter(|pixel| pixel[3] == 0).count();
    let had_ground = sprite_sheet(data, art.id)?.rgba().chunks(4).any(|pixel| pixel[3] == 0);
    let is_in_old_cells = new.height == old.height && sheet.width.is_multiple_of(old.width);
    let is_shown = |at: usize| sheet.pixels[at][3] != 0;
    let mut borders = (0..sheet.pixels.len()).step_by(new.width).filter(|at| at % sheet.width != 0);
    let cuts_a_figure = borders.any(|at| is_shown(at - 1) && is_shown(at));
    let (message, help): (String, String) = if clear == sheet.pixels.len() {
        ("the sheet is empty, so the sprite is invisible".into(), "draw its poses".into())
    } else if clear == 0 && had_ground {
        let message = "the sheet has no clear pixel, so the sprite is a solid box";
        (message.into(), "if it has a background, make that transparent".into())
    } else if (is_in_old_cells || cuts_a_figure) && new.width != old.width && art.poses.is_none() {
        let message =
            format!("the sheet is read as {} cells, each {} pixels wide", new.poses, new.width);
        let cells =
            Some(sheet.width / old.width).filter(|&it| is_in_old_cells && it > new.poses.into());
        let other = cells
            .map_or("give it that many, or add `poses=N` if it has more,".into(), |it| {
                format!("add `poses={it}` if it has {it},")
            });
        (message, format!("{other} or `poses={}` if this is right", new.poses))
    } else {
        return None;
    };
    Some(ODD_SHEET.at(art.path, message).help(help))
}

/// The tiles of a sprite that another draws: the rocks that Zorugeriru drops.
fn lent_tiles(world: &World, data: &GameData, id: u8) -> Vec<(u8, Tile)> {
    let drops_rocks = !data.tables.has_own_art(ROCK)
        && world.arts.iter().all(|art| art.id != ROCK || art.is_as_it_is)
        && (id == ZORUGERIRU || data.animations[usize::from(id)] == Some(Animation::Zorugeriru));
    let frames =
        [3, 5].into_iter().filter_map(|pose| pose_frame(data, ROCK, pose)).filter(|_| drops_rocks);
    let numbers = frames.flat_map(|frame| &frame.cells).map(|cell| cell.tile);
    numbers
        .filter_map(|number| {
            Some((number, *data.art.sprites[usize::from(id)].get(usize::from(number))?))
        })
        .collect()
}

/// The mirror axis of a kind's first non-empty pose.
pub fn axis_of(data: &GameData, id: u8) -> Option<i32> {
    let mut frames = (0..pose_count(data, id)).filter_map(|pose| pose_frame(data, id, pose));
    frames.find(|frame| !frame.cells.is_empty()).map(|frame| frame.axis().into())
}

/// The outline that a kind had before any art of its own. A sheet is aligned to it, so that it
/// lands in the same place in a clean ROM and in a rebuilt one.
pub fn replaced(data: &GameData, id: u8) -> Outline {
    let noted = data.notes.iter().find_map(|note| match *note {
        Note::Replaced(of, outline) if of == id => Some(outline),
        _ => None,
    });
    let present = || {
        let Layout { width, height, origin: (x, y), .. } = Layout::of(data, id)?;
        let [left, right, bottom, axis] =
            [-x, width as i32 - x, height as i32 - y, axis_of(data, id)?].map(|it| it as i16);
        Some(Outline { left, right, bottom, axis })
    };
    noted.or_else(present).unwrap_or_default()
}

/// The x about which a sheet's figure is mirrored. If the cell's sides are unchanged, the old axis;
/// else the cell's middle, unless the figure is nearer to the old axis, as with a long weapon.
fn axis(art: &Art, sheet: &Sheet, layout: Layout, data: &GameData) -> i32 {
    /// The middle of a block, which serves for a sheet that shows nothing.
    const USUAL: i32 = 8;

    let (old, left, width) = (replaced(data, art.id), -layout.origin.0, layout.width as i32);
    let (old_axis, middle) = (i32::from(old.axis), left + width / 2);
    let shown = sheet.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] != 0);
    let (count, sum) =
        shown.fold((0, 0), |(count, sum), (at, _)| (count + 1, sum + at % layout.width));
    let Some(figure) = sum.checked_div(count).map(|x| left + x as i32) else { return USUAL };
    let is_repainted = (left, left + width) == (old.left.into(), old.right.into());
    let is_nearer =
        old != Outline::default() && figure.abs_diff(old_axis) < figure.abs_diff(middle);
    let usual = if is_repainted || is_nearer { old_axis } else { middle };
    art.pivot.map_or(usual, |pivot| left + pivot)
}

/// Where the poses lie in a sheet. Cells of another size keep the old ones' middle and bottom.
fn layout(art: &Art, sheet: &Sheet, data: &GameData) -> Result<Layout, Problem> {
    let bad = |message: String, help: String| Box::new(BAD_ART.at(art.path, message).help(help));
    let poses = art.poses.unwrap_or_else(|| animated_poses(data, art.id).into());
    if poses == 0 {
        return Err(bad(
            "its animation is a hack's own, so its poses are not known".into(),
            "add `poses=N`".into(),
        ));
    }
    let old = Layout::of(data, art.id);
    let (width, height) = (sheet.width / poses, sheet.height);
    if width * poses != sheet.width || width.max(height) > LARGEST_CELL {
        let message = format!(
            "a sheet of {} by {height} pixels is not {poses} equal cells of at most {LARGEST_CELL} a side",
            sheet.width
        );
        let usual = old
            .map(|old| format!("; `faxsprite export` writes them {} by {}", old.width, old.height));
        return Err(bad(
            message,
            format!("put the poses side by side, at their real size{}", usual.unwrap_or_default()),
        ));
    }
    let old = Some(replaced(data, art.id)).filter(|&old| old != Outline::default());
    let usual = old.map_or((0, 0), |old| {
        let [left, right, bottom] = [old.left, old.right, old.bottom].map(i32::from);
        ((width as i32 - (right - left)) / 2 - left, height as i32 - bottom)
    });
    let origin = (art.origin[0].unwrap_or(usual.0), art.origin[1].unwrap_or(usual.1));
    if [origin.0, origin.1]
        .into_iter()
        .zip([width, height])
        .any(|(at, size)| at > 120 || size as i32 - at > 127)
    {
        return Err(bad(
            "the cells lie too far from the sprite's position".into(),
            "bring the origin nearer".into(),
        ));
    }
    Ok(Layout { poses: poses as u8, width, height, origin })
}

fn poses(
    art: &Art,
    sheet: &Sheet,
    layout: Layout,
    axis: i32,
    data: &GameData,
) -> Result<Vec<Pose>, Problem> {
    let palettes = sprite_palettes(data, art.id).map(|palette| palette.map(|colour| colour.rgba()));
    let shown = |pose| pose_frame(data, art.id, pose).filter(|frame| !frame.cells.is_empty());
    let old_poses = pose_count(data, art.id);
    // Some retail kinds have a different mirror axis for each pose.
    let turns_as_before = axis_of(data, art.id) == Some(axis);
    let mut poses = Vec::from_iter((0..layout.poses).map(|pose| {
        let old = Some(pose)
            .filter(|&pose| pose < old_poses)
            .into_iter()
            .chain(0..old_poses)
            .find_map(shown);
        let old_grid = old.map_or((0, 0), |old| (old.offset_x.into(), old.offset_y.into()));
        let axis = old.filter(|_| turns_as_before).map_or(axis, |old| old.axis().into());
        Pose { dots: Vec::new(), axis, old_grid }
    }));
    for (index, pixel) in sheet.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] != 0) {
        let (x, y) = (index % sheet.width, index / sheet.width);
        let colours = palettes
            .map(|palette| palette.iter().position(|it| it == pixel).map_or(0, |at| at as u8 + 1));
        if colours == [0; 4] {
            return Err(colours::wrong(art, sheet, data).into());
        }
        let dot = Dot {
            x: (x % layout.width) as i32 - layout.origin.0,
            y: y as i32 - layout.origin.1,
            colours,
        };
        poses[x / layout.width].dots.push(dot);
    }
    Ok(poses)
}
