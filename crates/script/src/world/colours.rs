//! Matches a sheet's colours to its sprite's palettes. All mismatches go in one message, since each
//! retry means repainting.

use super::Art;
use super::cut::Clash;
use super::sheet::Sheet;
use crate::Diagnostic;
use crate::codes::BAD_ART;
use faxsprite_engine::GameData;
use faxsprite_picture::sheet::{Layout, sprite_palettes};
use std::collections::{BTreeSet, HashMap, HashSet};

/// How many colours or pixels a message lists.
const LISTED: usize = 12;
/// The largest RGB distance between two emulators' versions of one console colour.
const SAME_COLOUR: u32 = 80;
/// Colours that lie further apart than this were meant as two shades.
const SAME_SHADE: u32 = 32;

type Rgba = [u8; 4];

fn distance_squared(one: Rgba, other: Rgba) -> u32 {
    (0..3).map(|part| u32::from(one[part].abs_diff(other[part])).pow(2)).sum()
}

/// The colours that a sprite can have, each once.
fn known(art: &Art, data: &GameData) -> BTreeSet<Rgba> {
    sprite_palettes(data, art.id).as_flattened().iter().map(|it| it.rgba()).collect()
}

/// Snaps each pixel to the nearest colour of the sprite's palettes. A pixel is left for [`wrong`]
/// to report if none is near, two are equally near, or two distinct shades would merge.
pub fn matched(mut sheet: Sheet, art: &Art, data: &GameData) -> Sheet {
    let known = known(art, data);
    let nearest = |colour: Rgba| {
        let mut all = Vec::from_iter(known.iter().map(|&it| (distance_squared(it, colour), it)));
        all.sort_unstable();
        let (distance, nearest) = all[0];
        let is_alone = all.get(1).is_none_or(|&(next, _)| next > distance);
        (is_alone && distance <= SAME_COLOUR.pow(2)).then_some(nearest)
    };
    let solid = sheet.pixels.iter().copied().filter(|pixel| pixel[3] == u8::MAX);
    let mut shades: HashMap<Rgba, Vec<Rgba>> = HashMap::new();
    for colour in HashSet::<Rgba>::from_iter(solid) {
        nearest(colour).into_iter().for_each(|to| shades.entry(to).or_default().push(colour));
    }
    let is_one_shade = |all: &[Rgba]| {
        let [darkest, lightest] = [u8::min, u8::max].map(|pick| {
            all.iter().fold(all[0], |end, it| std::array::from_fn(|part| pick(end[part], it[part])))
        });
        distance_squared(darkest, lightest) <= SAME_SHADE.pow(2)
    };
    let plain = shades.into_iter().filter(|(_, all)| is_one_shade(all));
    let changes: HashMap<Rgba, Rgba> =
        plain.flat_map(|(to, all)| all.into_iter().map(move |from| (from, to))).collect();
    sheet.pixels.iter_mut().for_each(|pixel| *pixel = *changes.get(pixel).unwrap_or(pixel));
    sheet
}

fn hex([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// The first finding is the message, and the others are notes.
fn listing(
    art: &Art,
    data: &GameData,
    mut findings: impl ExactSizeIterator<Item = String>,
) -> Diagnostic {
    let mut problem = BAD_ART.at(art.path, findings.next().unwrap_or_default());
    problem.notes.extend(findings.by_ref().take(LISTED - 1));
    problem.notes.extend((findings.len() > 0).then(|| format!("and {} more", findings.len())));
    let palettes = (0..).zip(sprite_palettes(data, art.id)).map(|(number, palette)| {
        format!("{number} is {}", palette.map(|it| hex(it.rgba())).join(" "))
    });
    problem.note(format!("palette {}", Vec::from_iter(palettes).join(", ")))
}

/// Every colour that is in none of the palettes, in the order in which they come.
pub fn wrong(art: &Art, sheet: &Sheet, data: &GameData) -> Diagnostic {
    let known = known(art, data);
    // By colour: the first pixel, and how many. All that are partly transparent count as `None`.
    let mut found: HashMap<Option<[u8; 4]>, (usize, usize)> = HashMap::new();
    for (index, &pixel) in sheet.pixels.iter().enumerate() {
        if pixel[3] != 0 && !known.contains(&pixel) {
            found.entry((pixel[3] == u8::MAX).then_some(pixel)).or_insert((index, 0)).1 += 1;
        }
    }
    let help = if !sheet.pixels.iter().any(|pixel| pixel[3] == 0) {
        "if one of these is the background, make it transparent"
    } else if found.contains_key(&None) {
        "make each pixel clear or solid: draw with no smoothing"
    } else {
        "paint with the colours of the palettes, and only one shade of each"
    };
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|&(_, (first, _))| first);
    let findings = found.into_iter().map(|(colour, (first, count))| {
        let (x, y) = (first % sheet.width, first / sheet.width);
        let others =
            if count > 1 { format!(" (as are {} more)", count - 1) } else { String::new() };
        let Some(colour) = colour else {
            return format!("pixel {x},{y} is partly transparent{others}");
        };
        let distance = |&other: &Rgba| distance_squared(other, colour);
        let nearest = hex(known.iter().copied().min_by_key(distance).unwrap_or_default());
        format!(
            "pixel {x},{y} is {}{others}, which the sprite cannot have; the nearest is {nearest}",
            hex(colour)
        )
    });
    listing(art, data, findings).help(help)
}

pub fn clashes(
    art: &Art,
    sheet: &Sheet,
    layout: Layout,
    clashes: &[Clash],
    data: &GameData,
) -> Diagnostic {
    let strays =
        clashes.iter().flat_map(|clash| clash.strays.iter().map(|stray| (clash.pose, stray)));
    let findings = Vec::from_iter(strays).into_iter().map(|(pose, &(dot, palette))| {
        let x = (dot.x + layout.origin.0) as usize + pose * layout.width;
        let y = (dot.y + layout.origin.1) as usize;
        let colour = hex(sheet.pixels[y * sheet.width + x]);
        format!(
            "pose {pose} mixes palettes: pixel {x},{y} is {colour}, in a tile of palette {palette}"
        )
    });
    listing(art, data, findings)
        .help("each tile of 8 by 8 pixels takes its three colours from one palette")
}
