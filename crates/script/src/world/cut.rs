//! Cuts poses into tiles. A pose is one grid of tiles, each in one of four palettes. The grid can
//! have any offset, so this tries them all to find the fewest tiles.

use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::{Cell, Frame};
use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

const MIRRORED: u8 = 0x40;
const UPSIDE_DOWN: u8 = 0x80;

/// An opaque pixel, relative to the sprite's position.
#[derive(Clone, Copy, PartialEq)]
pub struct Dot {
    pub x: i32,
    pub y: i32,
    /// By palette: the colour's number in it, or 0 if it lacks the colour.
    pub colours: [u8; 4],
}

#[derive(Clone, PartialEq)]
pub struct Pose {
    pub dots: Vec<Dot>,
    /// The x about which it is mirrored to face right.
    pub axis: i32,
    /// A corner of the grid of the pose that it replaces.
    pub old_grid: (i32, i32),
}

#[derive(Clone)]
pub struct Drawing {
    pub tiles: Vec<Tile>,
    pub frames: Vec<Frame>,
}

/// A pose that cannot be cut: the fewest pixels to blame, each with the palette of its tile.
pub struct Clash {
    pub pose: usize,
    pub strays: Vec<(Dot, usize)>,
}

/// A corner of each grid that is tried for a pose.
type Grids<'a> = &'a dyn Fn(&Pose) -> Vec<(i32, i32)>;

/// The tile set, by tile number. `None` is a free number.
#[derive(Clone, Default)]
struct Tiles {
    list: Vec<Option<Tile>>,
    /// Each tile in each of its flips, with its number and those flips.
    known: HashMap<Tile, (usize, u8)>,
}

/// `fixed` tiles must keep their numbers, as others draw them. `corner` is the sheet cell's.
pub fn cut(
    poses: &[Pose],
    fixed: &[(u8, Tile)],
    corner: (i32, i32),
) -> Result<Drawing, Vec<Clash>> {
    type Job = (Vec<Pose>, Vec<(u8, Tile)>, (i32, i32));
    // An editor assembles after each key, and the sheets seldom change.
    static LATEST: Mutex<VecDeque<(Job, Drawing)>> = Mutex::new(VecDeque::new());
    const KEPT: usize = 128;

    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let job = (poses.to_vec(), fixed.to_vec(), corner);
    if let Some((_, known)) = latest().iter().find(|(known, _)| *known == job) {
        return Ok(known.clone());
    }
    let (drawing, mut latest) = (cut_anew(poses, fixed, corner)?, latest());
    latest.truncate(KEPT - 1);
    latest.push_front((job, drawing.clone()));
    Ok(drawing)
}

fn cut_anew(
    poses: &[Pose],
    fixed: &[(u8, Tile)],
    corner: (i32, i32),
) -> Result<Drawing, Vec<Clash>> {
    let mut start = Tiles::default();
    fixed.iter().for_each(|&(number, tile)| start.put(number.into(), tile));
    let anywhere = |pose: &Pose| {
        let all = (0..64).map(|index| (index % 8, index / 8));
        Vec::from_iter([pose.old_grid, corner].into_iter().chain(all))
    };
    // The best grid for one pose may share less with the next, so also try two uniform plans.
    let plans: [Grids<'_>; 3] = [&|pose| vec![pose.old_grid], &|_| vec![corner], &anywhere];
    let results = plans.map(|grids| {
        let mut tiles = start.clone();
        let frames = poses.iter().map(|pose| {
            let tries = grids(pose).into_iter().filter_map(|grid| {
                let mut tiles = tiles.clone();
                frame(pose, grid, &mut tiles).map(|frame| (frame, tiles))
            });
            let cost = |(frame, tiles): &(Frame, Tiles)| {
                tiles.list.iter().flatten().count() + frame.cells.len()
            };
            let (frame, with_its) = tries.min_by_key(cost)?;
            tiles = with_its;
            Some(frame)
        });
        let frames = frames.collect::<Option<_>>()?;
        Some(Drawing {
            tiles: tiles.list.iter().map(|tile| tile.unwrap_or_default()).collect(),
            frames,
        })
    });
    results.into_iter().flatten().min_by_key(|drawing| drawing.tiles.len()).ok_or_else(|| {
        let clashes = poses.iter().enumerate().map(|(number, pose)| {
            let strays = anywhere(pose).into_iter().map(|grid| strays(pose, grid));
            Clash { pose: number, strays: strays.min_by_key(Vec::len).unwrap_or_default() }
        });
        clashes.filter(|clash| !clash.strays.is_empty()).collect()
    })
}

/// The pixels not in their tile's most common palette. The pose's most common one breaks ties.
fn strays(pose: &Pose, (grid_x, grid_y): (i32, i32)) -> Vec<(Dot, usize)> {
    let count =
        |dots: &[Dot], palette: usize| dots.iter().filter(|it| it.colours[palette] != 0).count();
    let in_pose = [0, 1, 2, 3].map(|palette| count(&pose.dots, palette));
    let cell_of = |dot: &Dot| ((dot.y - grid_y).div_euclid(8), (dot.x - grid_x).div_euclid(8));
    let mut dots = pose.dots.clone();
    dots.sort_by_key(cell_of);
    let tiles = dots.chunk_by(|one, other| cell_of(one) == cell_of(other));
    let strays = tiles.flat_map(|dots| {
        let palette =
            (0..4).rev().max_by_key(|&it| (count(dots, it), in_pose[it])).unwrap_or_default();
        dots.iter().filter(move |dot| dot.colours[palette] == 0).map(move |&dot| (dot, palette))
    });
    strays.collect()
}

/// A pose on the grid that has a corner at this point, if each tile's colours are of one palette.
fn frame(pose: &Pose, (grid_x, grid_y): (i32, i32), tiles: &mut Tiles) -> Option<Frame> {
    let snapped =
        |lowest: Option<i32>, grid: i32| lowest.map_or(0, |at| at - (at - grid).rem_euclid(8));
    let left = snapped(pose.dots.iter().map(|dot| dot.x).min(), grid_x);
    let top = snapped(pose.dots.iter().map(|dot| dot.y).min(), grid_y);
    let cell_of = |dot: &Dot| (((dot.y - top) / 8) as u8, ((dot.x - left) / 8) as u8);
    let mut dots = pose.dots.clone();
    dots.sort_by_key(cell_of);
    let mut cells = Vec::new();
    for dots in dots.chunk_by(|one, other| cell_of(one) == cell_of(other)) {
        let mut palettes = vec![0, 1, 2, 3];
        for dot in dots {
            palettes.retain(|&palette| dot.colours[usize::from(palette)] != 0);
            if palettes.is_empty() {
                return None;
            }
        }
        let in_palette = |palette: u8| {
            let mut tile = Tile::default();
            for dot in dots {
                let (row, shift) = ((dot.y - top) as usize % 8, 7 - (dot.x - left) % 8);
                let colour = dot.colours[usize::from(palette)];
                tile[row] |= (colour & 1) << shift;
                tile[row + 8] |= (colour >> 1) << shift;
            }
            tile
        };
        let is_known = |&palette: &u8| tiles.known.contains_key(&in_palette(palette));
        let palette = palettes.iter().copied().find(is_known).unwrap_or(palettes[0]);
        let ((row, column), (number, flips)) =
            (cell_of(&dots[0]), tiles.number_of(in_palette(palette)));
        cells.push(Cell { column, row, tile: number as u8, attributes: palette | flips });
    }
    let columns = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(1);
    Some(Frame {
        offset_x: left as i8,
        offset_y: top as i8,
        pivot: (pose.axis - left) as u8,
        columns,
        cells,
    })
}

impl Tiles {
    fn number_of(&mut self, tile: Tile) -> (usize, u8) {
        if !self.known.contains_key(&tile) {
            self.put(self.list.iter().position(Option::is_none).unwrap_or(self.list.len()), tile);
        }
        self.known[&tile]
    }

    fn put(&mut self, number: usize, tile: Tile) {
        self.list.resize(self.list.len().max(number + 1), None);
        self.list[number] = Some(tile);
        for flips in [0, MIRRORED, UPSIDE_DOWN, MIRRORED | UPSIDE_DOWN] {
            let flipped = std::array::from_fn(|index| {
                let byte = tile[if flips & UPSIDE_DOWN != 0 { index ^ 7 } else { index }];
                if flips & MIRRORED != 0 { byte.reverse_bits() } else { byte }
            });
            self.known.entry(flipped).or_insert((number, flips));
        }
    }
}
