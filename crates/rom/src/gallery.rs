//! Own art. The annex's directory lists it, its poses lie in the annex, and its tiles in any bank
//! that has room. The game's own graphics stay as they are.

use crate::added::Code;
use crate::decode::frames;
use crate::space::{ANNEX_ROOM, DIRECTORY, Reserved, Space, UNUSED, window};
use crate::{BANK_SIZE, EncodeError, Part, Rom};
use faxsprite_engine::GameData;
use faxsprite_engine::data::annex::{self, *};
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::{Frame, Poses, Table, Tables};
use std::collections::BTreeMap;
use std::ops::Range;

/// Where tiles go, with the best place first: bytes that the known tools leave alone, short of the
/// room into which bank 11's lists grow.
const TILE_ROOM: [(u8, Range<usize>); 4] =
    [(10, 0xB540..0xC000), (11, 0x9C00..0xBCD0), (12, 0xB010..0xC000), (11, 0xBD00..0xC000)];
/// The entries that say where a kind's art lies.
const PLACES: [Table; 5] = [TILE_BANKS, TILES_LOW, TILES_HIGH, POSES_LOW, POSES_HIGH];

/// One kind's art in a ROM.
struct Exhibit {
    id: u8,
    tiles: Reserved,
    /// A pointer for each pose, one to the end of the last, and then their frames.
    poses: Reserved,
}

/// From the tables' addresses.
pub fn in_annex(addresses: Range<usize>) -> Reserved {
    let shift = usize::from(SHIFT);
    Reserved { bank: annex::BANK, addresses: addresses.start + shift..addresses.end + shift }
}

fn bytes<'a>(rom: &'a Rom, Reserved { bank, addresses }: &Reserved) -> &'a [u8] {
    &rom.bank(*bank)[addresses.start % BANK_SIZE..][..addresses.len()]
}

fn write(rom: &mut Rom, number: u8, address: usize, bytes: &[u8]) {
    let mut bank = *rom.bank(number);
    bank[address % BANK_SIZE..][..bytes.len()].copy_from_slice(bytes);
    rom.set_bank(number, &bank);
}

fn sum(tiles: &[u8], poses: &[u8]) -> u16 {
    crc32fast::hash(&[tiles, poses].concat()) as u16
}

impl Exhibit {
    /// `None` if the directory's entries make no sense.
    fn of(tables: &Tables, id: u8) -> Option<Exhibit> {
        let [bank, low, high, poses_low, poses_high] = PLACES.map(|table| tables.get(table, id));
        let within = |bank, start: u16, end: usize| {
            let all = window(annex::BANK);
            let is_sound = all.contains(&start.into()) && (start.into()..=all.end).contains(&end);
            is_sound.then(|| Reserved { bank, addresses: start.into()..end })
        };
        let [tiles, poses] = [[low, high], [poses_low, poses_high]].map(u16::from_le_bytes);
        let last = poses.wrapping_add(2 * u16::from(tables.get(OWN_POSE_COUNTS, id)));
        let tiles_end = usize::from(tiles) + 16 * usize::from(tables.get(OWN_TILE_COUNTS, id));
        Some(Exhibit {
            id,
            tiles: within(bank, tiles, tiles_end)?,
            poses: within(annex::BANK, poses, tables.word_at(last.wrapping_sub(SHIFT)).into())?,
        })
    }

    fn all(tables: &Tables) -> impl Iterator<Item = Exhibit> {
        tables.look_ids().filter(|&id| tables.has_own_art(id)).filter_map(|id| Self::of(tables, id))
    }

    fn is_whole(&self, rom: &Rom, tables: &Tables) -> bool {
        sum(bytes(rom, &self.tiles), bytes(rom, &self.poses)) == tables.word(ART_SUMS, self.id)
    }

    fn read(&self, rom: &Rom, tables: &Tables) -> Option<(Vec<Tile>, Poses)> {
        let (view, list) = (rom.view(annex::BANK), self.poses.addresses.start as u16);
        let poses = (0..tables.get(OWN_POSE_COUNTS, self.id))
            .map(|pose| frames::frame(view, view.word(list, pose).ok()?).ok());
        Some((bytes(rom, &self.tiles).as_chunks().0.to_vec(), poses.collect::<Option<_>>()?))
    }
}

/// The bytes that all own art takes.
pub fn rooms(tables: &Tables) -> Vec<Reserved> {
    Exhibit::all(tables).flat_map(|it| [it.tiles, it.poses]).collect()
}

/// The bytes of the annex that its directory and code take.
pub(crate) fn annex_in(tables: &Tables) -> Vec<Reserved> {
    let code = Vec::from_iter(Code::recorded(tables).iter().flat_map(Code::ranges));
    let all = code.into_iter().chain([DIRECTORY]);
    let is_in = |it: &Range<usize>| ANNEX_ROOM[2].start <= it.start && it.end <= DIRECTORY.end;
    all.filter(|it| tables.has_annex() && is_in(it)).map(in_annex).collect()
}

/// Reads all own art, and gives the kinds whose art has been written over.
pub(crate) fn decode(rom: &Rom, data: &mut GameData) -> Vec<u8> {
    let tables = &data.tables;
    let mut spoiled = Vec::new();
    for id in tables.look_ids().filter(|&id| tables.has_own_art(id)) {
        let exhibit = Exhibit::of(tables, id);
        spoiled.extend(exhibit.as_ref().is_none_or(|it| !it.is_whole(rom, tables)).then_some(id));
        let blank = || (Vec::new(), Poses::from_iter([Frame { columns: 1, ..Frame::default() }]));
        let art = exhibit.and_then(|it| it.read(rom, tables)).unwrap_or_else(blank);
        (data.art.sprites[usize::from(id)], data.own_poses[usize::from(id)]) = art;
    }
    spoiled
}

/// Puts the own art of `data` in `rom`, which is `old` with all other changes. If any has changed,
/// all of it is laid out anew, so that what is replaced gives its room back.
pub(crate) fn encode(
    old: &Rom,
    mut rom: Rom,
    data: &GameData,
    reserved: &[Reserved],
) -> Result<Rom, EncodeError> {
    let (old_tables, tables) = (old.tables(), &data.tables);
    let whole =
        Vec::from_iter(Exhibit::all(&old_tables).filter(|it| it.is_whole(old, &old_tables)));
    let art = |id: u8| (&data.art.sprites[usize::from(id)], &data.own_poses[usize::from(id)]);
    let mut ids = Vec::from_iter(tables.look_ids().filter(|&id| tables.has_own_art(id)));
    let is_reserved = |it: &Reserved| {
        let (own, mut others) =
            (&it.addresses, reserved.iter().filter(|other| other.bank == it.bank));
        others.any(|other| other.addresses.start < own.end && own.start < other.addresses.end)
    };
    let stays = |(it, &id): (&Exhibit, &u8)| {
        it.id == id
            && !is_reserved(&it.tiles)
            && !is_reserved(&it.poses)
            && it.read(old, &old_tables).is_some_and(|(tiles, poses)| (&tiles, &poses) == art(id))
    };
    if whole.len() == ids.len() && whole.iter().zip(&ids).all(stays) {
        return Ok(rom);
    }
    for Reserved { bank, addresses } in whole.into_iter().flat_map(|it| [it.tiles, it.poses]) {
        write(&mut rom, bank, addresses.start, &vec![UNUSED; addresses.len()]);
    }
    let (start, end) = (usize::from(TILE_BANKS.address), usize::from(NEW_SIZES.address));
    write(&mut rom, annex::BANK, start, &vec![ABSENT; end - start]);

    let mut hanger = Hanger::new(rom, &[reserved, &annex_in(tables)].concat());
    let poses = ids.iter().map(|&id| hanger.poses(id, art(id).1).map(|poses| (id, poses)));
    let poses = poses.collect::<Result<BTreeMap<_, _>, _>>()?;
    ids.sort_by_key(|&id| std::cmp::Reverse(art(id).0.len()));
    for id in ids {
        let (tiles, (list, poses)) = (art(id).0.as_flattened(), &poses[&id]);
        let (bank, start) = hanger.tiles(id, tiles)?;
        let [[low, high], [poses_low, poses_high]] = [start, *list].map(u16::to_le_bytes);
        for (table, entry) in PLACES.into_iter().zip([bank, low, high, poses_low, poses_high]) {
            write(&mut hanger.rom, annex::BANK, table.at(id.into()).into(), &[entry]);
        }
        let at = ART_SUMS.at(2 * u16::from(id)).into();
        write(&mut hanger.rom, annex::BANK, at, &sum(tiles, poses).to_le_bytes());
    }
    Ok(hanger.rom)
}

/// Finds room for art, and writes it there.
struct Hanger<'a> {
    rom: Rom,
    /// By bank.
    spaces: Vec<Space>,
    /// Kinds with the same tiles share them.
    tiles: Vec<(&'a [u8], (u8, u16))>,
}

fn annex_room() -> impl Iterator<Item = (u8, Range<usize>)> {
    ANNEX_ROOM.into_iter().map(in_annex).map(|it| (it.bank, it.addresses))
}

impl<'a> Hanger<'a> {
    fn new(rom: Rom, reserved: &[Reserved]) -> Hanger<'a> {
        let spaces = (0..=12).map(|bank| {
            let mut space = Space::default();
            if bank >= annex::BANK {
                space.survey(bank, rom.bank(bank), |_| false);
                space.reserve(bank, reserved);
            }
            space
        });
        Hanger { spaces: spaces.collect(), rom, tiles: Vec::new() }
    }

    fn take(
        &mut self,
        id: u8,
        size: usize,
        mut rooms: impl Iterator<Item = (u8, Range<usize>)>,
    ) -> Result<(u8, u16), EncodeError> {
        let found = rooms.find_map(|(bank, room)| {
            let start = self.spaces[usize::from(bank)].allocate_in_first(size, &[room])?;
            Some((bank, start as u16))
        });
        found.ok_or(EncodeError::NoBank { part: Part::Art(id), size })
    }

    /// Gives their address and bytes.
    fn poses(&mut self, id: u8, poses: &Poses) -> Result<(u16, Vec<u8>), EncodeError> {
        let frames = Vec::from_iter(poses.frames().map(frames::encode));
        let (pointers, all) = (2 * (frames.len() + 1), frames.concat());
        let (bank, start) = self.take(id, pointers + all.len(), annex_room())?;
        let mut next = start + pointers as u16;
        let mut bytes = Vec::from(next.to_le_bytes());
        for frame in frames {
            next += frame.len() as u16;
            bytes.extend(next.to_le_bytes());
        }
        bytes.extend(all);
        write(&mut self.rom, bank, start.into(), &bytes);
        Ok((start, bytes))
    }

    fn tiles(&mut self, id: u8, tiles: &'a [u8]) -> Result<(u8, u16), EncodeError> {
        if let Some(&(_, place)) = self.tiles.iter().find(|(others, _)| *others == tiles) {
            return Ok(place);
        }
        let last_resort = [(11, window(11))];
        let rooms = TILE_ROOM.into_iter().chain(annex_room()).chain(last_resort);
        let (bank, start) = self.take(id, tiles.len(), rooms)?;
        write(&mut self.rom, bank, start.into(), tiles);
        self.tiles.push((tiles, (bank, start)));
        Ok((bank, start))
    }
}

/// Bytes that are used, and that are left.
pub struct Usage {
    pub used: usize,
    pub left: usize,
}

/// Of the annex, and of the room for tiles in other banks.
pub fn usage(rom: &Rom) -> [Usage; 2] {
    let tables = rom.tables();
    let taken = [rooms(&tables), annex_in(&tables)].concat();
    let spaces = Hanger::new(rom.clone(), &taken).spaces;
    let left = |bank: u8| spaces[usize::from(bank)].free(window(bank));
    let tiles = taken.iter().filter(|it| it.bank != annex::BANK);
    let tiles =
        BTreeMap::from_iter(tiles.map(|it| ((it.bank, it.addresses.start), it.addresses.len())));
    [
        Usage { used: BANK_SIZE - left(annex::BANK), left: left(annex::BANK) },
        Usage { used: tiles.values().sum(), left: (10..=12).map(left).sum() },
    ]
}
