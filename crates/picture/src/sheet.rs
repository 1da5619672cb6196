//! A kind of sprite's poses as one picture: a row of equal cells, with pose 0 on the left. All face
//! left, and have the sprite's position at the same point of their cell. Also such sheets of whatever
//! the engine draws, and of blocks.

use crate::colour::Colour;
use crate::console::{self, Colours};
use crate::image::{Image, Rect};
use crate::thumbnail::{Portrait, home_colours};
use crate::tile_memory::TileMemory;
use crate::{HEIGHT, STATUS_HEIGHT, WIDTH};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::world::BlockLook;
use faxsprite_engine::data::{Animation, Frame};
use faxsprite_engine::data::{Area, Screen};
use faxsprite_engine::ram::layout::{OAM, PALETTE, SPRITE_PALETTE};
use faxsprite_engine::{GameData, Ram};

/// Where the poses lie in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub poses: u8,
    /// Of one cell, which just holds the tiles of every pose.
    pub width: usize,
    pub height: usize,
    /// The sprite's position, from a cell's top left corner. It can lie outside the cell.
    pub origin: (i32, i32),
}

impl Layout {
    /// `None` for a kind that shows nothing.
    pub fn of(data: &GameData, id: u8) -> Option<Layout> {
        let poses = pose_count(data, id);
        let frames = (0..poses).filter_map(|pose| pose_frame(data, id, pose));
        let corners = frames.flat_map(|frame| {
            let at = |offset: i8, tiles: u8| i32::from(offset) + 8 * i32::from(tiles);
            frame
                .cells
                .iter()
                .map(move |it| (at(frame.offset_x, it.column), at(frame.offset_y, it.row)))
        });
        let (columns, rows): (Vec<i32>, Vec<i32>) = corners.unzip();
        let extent = |corners: &[i32]| {
            let (first, last) = (corners.iter().min()?, corners.iter().max()?);
            Some((-first, last.abs_diff(*first) as usize + 8))
        };
        let ((x, width), (y, height)) = (extent(&columns)?, extent(&rows)?);
        Some(Layout { poses, width, height, origin: (x, y) })
    }

    /// With the smallest cell that holds each of these figures, and their position.
    pub fn around<'a>(poses: u8, figures: impl Iterator<Item = &'a Figure>) -> Layout {
        let (mut left, mut top, mut right, mut bottom) = (0, 0, 0, 0);
        for &(x, y, _) in figures.flat_map(|figure| &figure.0) {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let (width, height) = ((right + 1 - left) as usize, (bottom + 1 - top) as usize);
        Layout { poses, width, height, origin: (-left, -top) }
    }
}

/// Pixels, each with its x and y from a position. Later ones cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Figure(Vec<(i32, i32, Colour)>);

impl Figure {
    /// What the hardware sprite list shows with the hero's tiles and those that are always loaded.
    pub fn of(data: &GameData, ram: &Ram, position: (u8, u8)) -> Figure {
        let mut tiles = TileMemory::new(data, None, []);
        tiles.dress_hero(data, ram);
        let colours = Colours::new(data, ram[PALETTE], ram[SPRITE_PALETTE]);
        // The first entry only times the status bar.
        let entries = ram.0[usize::from(OAM.0)..].as_chunks().0[1..].iter().rev();
        let mut dots = Vec::new();
        for &[y, tile, attributes, x] in entries.filter(|entry| usize::from(entry[0]) < HEIGHT) {
            let left = i32::from(x) - i32::from(position.0);
            let top = i32::from(y) - i32::from(position.1) - STATUS_HEIGHT as i32;
            for (row, y) in (0..8).zip(top..) {
                let seen =
                    (left..).zip(tiles.sprite_row(tile, attributes, row)).filter(|it| it.1 != 0);
                dots.extend(seen.map(|(x, colour)| {
                    let place = console::sprite_colour(attributes, colour);
                    (x, y, Colour(colours.0[usize::from(place)]))
                }));
            }
        }
        Figure(dots)
    }
}

/// Rows of figures, on a clear ground.
pub fn figure_sheet<'a, const ROWS: usize>(
    Layout { poses, width, height, origin }: Layout,
    rows: [impl Iterator<Item = &'a Figure>; ROWS],
) -> Image {
    let mut image = Image::filled(usize::from(poses.max(1)) * width, ROWS * height, Colour::CLEAR);
    for (row, top) in rows.into_iter().zip((origin.1..).step_by(height)) {
        for (figure, left) in row.zip((origin.0..).step_by(width)) {
            for &(x, y, colour) in &figure.0 {
                image.fill(Rect::new(left + x, top + y, 1, 1), colour);
            }
        }
    }
    image
}

/// Blocks of an area, 16 to a row, in the tiles and colours of a screen. Each has its palette, 0 to 3.
pub fn block_atlas(data: &GameData, area: &Area, screen: &Screen, blocks: &[(u8, u8)]) -> Image {
    let tiles = TileMemory::new(data, Some(screen.tileset), []);
    let mut image = Image::filled(WIDTH, 16 * blocks.len().div_ceil(16), Colour(0));
    let in_order: [u8; 16] = core::array::from_fn(|column| column as u8);
    for (row, band) in blocks.chunks(16).zip(image.pixels.chunks_exact_mut(16 * WIDTH)) {
        let mut looks = [BlockLook::default(); 256];
        for (look, &(block, palette)) in looks.iter_mut().zip(row) {
            *look = BlockLook { attributes: palette * 0x55, ..area.looks[usize::from(block)] };
        }
        console::draw_blocks(band, &tiles, &looks, &in_order);
    }
    Colours::new(data, screen.palette, screen.sprite_palette).paint(&mut image);
    image
}

/// The sheet of a kind of sprite, on a clear ground and in its [colours](sprite_palettes).
pub fn sprite_sheet(data: &GameData, id: u8) -> Option<Image> {
    let (Layout { poses, width, height, origin: (x, y) }, colours) =
        (Layout::of(data, id)?, home_colours(data, id));
    let mut image = Image::filled(usize::from(poses) * width, height, Colour::CLEAR);
    for pose in 0..poses {
        if let Some(portrait) = Portrait::posed(data, id, pose) {
            portrait.paint(&mut image, &colours, i32::from(pose) * width as i32 + x, y);
        }
    }
    Some(image)
}

/// Colours 1 to 3 of each of the four sprite palettes, on the first screen that places the kind.
pub fn sprite_palettes(data: &GameData, id: u8) -> [[Colour; 3]; 4] {
    let colours = home_colours(data, id).0;
    [16, 20, 24, 28].map(|first| [1, 2, 3].map(|colour| Colour(colours[first + colour])))
}

pub fn pose_frame(data: &GameData, id: u8, pose: u8) -> Option<&Frame> {
    data.pose(id, pose)
}

/// The poses of a kind's own art, or else those that its animation shows.
pub fn pose_count(data: &GameData, id: u8) -> u8 {
    match data.own_poses.get(usize::from(id)).map_or(0, |poses| poses.frames().len()) {
        0 => animated_poses(data, id),
        count => count as u8,
    }
}

/// One more than the highest pose that a kind's animation shows.
pub fn animated_poses(data: &GameData, id: u8) -> u8 {
    use Animation::*;

    let Some(&Some(animation)) = data.animations.get(usize::from(id)) else { return 0 };
    let listed = |table| data.tables.bytes(table).iter().max().map_or(0, |it| it.saturating_add(1));
    match animation {
        Invisible => 0,
        Still | Bread => 1,
        Flutter | Walk | Idle | IdleLeft | IdleRight | Flicker | Coin | NecronAides | Bihoruda
        | Yuinaru | Snowman | ExecutionHood | Myconid | Magman | Muppet => 2,
        Split | Nash | FireGiant | Charron | Geributa | GiantStrider | Ikeda => 3,
        Spin | Cycle | Rokusutahn | Raiden | Ishiisu | SkeletonKnight | Spearman | Ripasheiku => 4,
        Maskman | Snake => 5,
        Rock => 6,
        Tamazutsu => 7,
        Borabohra => 8,
        Burst | Blasts => listed(BURST_POSES).max(3),
        Zombie => listed(ZOMBIE_POSES),
        Grimlock => listed(GRIMLOCK_POSES).max(4),
        Lamprey => listed(LAMPREY_POSES),
        Monodron => listed(MONODRON_POSES),
        Pakukame => listed(PAKUKAME_POSES),
        Zorugeriru => listed(ZORUGERIRU_POSES),
        KingGrieve => listed(GRIEVE_POSES),
        Townsfolk => listed(TOWNSFOLK_POSES),
        King => listed(KING_POSES).saturating_add(1),
        Fountain => listed(FOUNTAIN_POSES),
        Spring => listed(FOUNTAIN_POSES).max(4),
        // The script or behaviour picks any pose, so all frames count up to another's first.
        ByPhase | ByMemo | Tumble => {
            let own = data.tables.get(FIRST_FRAMES, id);
            let firsts =
                [FIRST_FRAMES, SPELL_FRAMES].into_iter().flat_map(|it| data.tables.bytes(it));
            let next = firsts.filter(|&&first| first > own).min();
            let most = next.map_or((u8::MAX - own).saturating_add(1), |next| next - own);
            // Builds of version 1 left these at the numbers that no sprite used.
            let spare = Frame { columns: 1, ..Frame::default() };
            let is_in_use =
                |pose: &u8| data.sprite_frames.get(own + pose).is_some_and(|it| *it != spare);
            let listed = data.sprite_frames.listed.saturating_sub(own.into());
            (0..most).take(listed).rfind(is_in_use).map_or(1, |last| last + 1)
        }
    }
}
