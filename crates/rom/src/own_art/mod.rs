//! Stores sprites' own art. The annex's directory lists it, poses go in the annex if they fit, and
//! tiles in any bank that has room. The game's own graphics are left alone.

mod upper;

use crate::added::{Code, TRAMPOLINE};
use crate::decode::frames;
use crate::space::{ANNEX_ROOM, DIRECTORY, Reserved, Space, UNUSED, Use, runs, window};
use crate::{BANK_SIZE, EncodeError, Part, Rom};
use faxsprite_engine::GameData;
use faxsprite_engine::data::annex::{self, *};
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::{Frame, Poses, Table, Tables};
use std::collections::BTreeMap;
use std::ops::Range;
use upper::Route;

/// Where tiles go, best first: bytes that known tools leave alone, and that bank 11's lists do not
/// grow into.
const TILE_ROOM: [(u8, Range<usize>); 4] =
    [(10, 0xB540..0xC000), (11, 0x9C00..0xBCD0), (12, 0xB010..0xBFC0), (11, 0xBD00..0xC000)];
/// The entries that say where a kind's art lies.
const PLACES: [Table; 5] = [TILE_BANKS, TILES_LOW, TILES_HIGH, POSES_LOW, POSES_HIGH];

/// The bit of `POSES_HIGH` that is cleared for art that the console must draw the slow way.
const PLAIN: u8 = 0x80;

/// One kind's art in a ROM.
struct StoredArt {
    id: u8,
    tiles: Reserved,
    /// In the annex: a [`pointer`] to each pose's frame, then one to the last frame's last byte.
    list: Reserved,
    frames: Reserved,
}

/// Packs an address of banks 9 to 12, with the bank in the top two bits. Bank 9's are unchanged.
fn pointer(bank: u8, address: usize) -> u16 {
    address as u16 ^ (u16::from(bank - annex::BANK) << 14)
}

fn pointed_at(pointer: u16) -> (u8, u16) {
    (annex::BANK + ((pointer ^ BASE) >> 14) as u8, BASE | (pointer % BANK_SIZE as u16))
}

/// Converts annex addresses as `Tables` has them into bank 9's CPU addresses.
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

impl StoredArt {
    /// `None` if the directory's entries make no sense.
    fn of(tables: &Tables, id: u8) -> Option<StoredArt> {
        let [bank, low, high, poses_low, poses_high] = PLACES.map(|table| tables.get(table, id));
        let within = |bank, start: u16, end: usize| {
            let all = window(annex::BANK);
            let is_sound = all.contains(&start.into()) && (start.into()..=all.end).contains(&end);
            is_sound.then(|| Reserved { bank, addresses: start.into()..end })
        };
        let [tiles, poses] = [[low, high], [poses_low, poses_high | PLAIN]].map(u16::from_le_bytes);
        let (count, tile_count) =
            (tables.get(OWN_POSE_COUNTS, id), tables.get(OWN_TILE_COUNTS, id));
        let pointer = |pose: u8| {
            pointed_at(tables.word_at(poses.wrapping_add(2 * u16::from(pose)).wrapping_sub(SHIFT)))
        };
        let ((frames_bank, first), (_, last)) = (pointer(0), pointer(count));
        Some(StoredArt {
            id,
            tiles: within(bank, tiles, usize::from(tiles) + 16 * usize::from(tile_count))?,
            list: within(annex::BANK, poses, usize::from(poses) + 2 * (usize::from(count) + 1))?,
            frames: within(frames_bank, first, usize::from(last) + 1)?,
        })
    }

    fn rooms(&self) -> [Reserved; 3] {
        [&self.tiles, &self.list, &self.frames].map(Reserved::clone)
    }

    fn sum(&self, rom: &Rom) -> u16 {
        crc32fast::hash(&self.rooms().each_ref().map(|it| bytes(rom, it)).concat()) as u16
    }

    fn all(tables: &Tables) -> impl Iterator<Item = StoredArt> {
        tables.look_ids().filter(|&id| tables.has_own_art(id)).filter_map(|id| Self::of(tables, id))
    }

    fn is_whole(&self, rom: &Rom, tables: &Tables) -> bool {
        self.sum(rom) == tables.word(ART_SUMS, self.id)
            && upper::is_in_reach(rom, tables, self.tiles.bank)
    }

    fn read(&self, rom: &Rom) -> Option<(Vec<Tile>, Poses)> {
        let pointers = bytes(rom, &self.list).as_chunks().0.split_last()?.1.iter();
        let places = pointers.map(|&pointer| pointed_at(u16::from_le_bytes(pointer)));
        let poses = places.map(|(bank, address)| frames::frame(rom.view(bank), address).ok());
        Some((bytes(rom, &self.tiles).as_chunks().0.to_vec(), poses.collect::<Option<_>>()?))
    }
}

/// The bytes that all own art takes.
pub fn rooms(tables: &Tables) -> Vec<Reserved> {
    StoredArt::all(tables).flat_map(|it| it.rooms()).chain(trampolines(tables)).collect()
}

fn trampolines(tables: &Tables) -> impl Iterator<Item = Reserved> {
    upper::BANKS.into_iter().filter_map(|bank| upper::trampoline(tables, bank)).flatten()
}

/// The tiles that the game's own graphics have for one of its kinds.
pub fn games_tiles(rom: &Rom, id: u8) -> Vec<Tile> {
    crate::decode::art::sprite(rom, id).unwrap_or_default()
}

/// The bytes of the annex that its directory and code take.
pub(crate) fn annex_in(tables: &Tables) -> Vec<Reserved> {
    let code = Vec::from_iter(Code::recorded(tables).iter().flat_map(Code::ranges));
    let all = code.into_iter().chain([DIRECTORY]);
    let is_in = |it: &Range<usize>| ANNEX_ROOM[2].start <= it.start && it.end <= DIRECTORY.end;
    all.filter(|it| tables.has_annex() && is_in(it)).map(in_annex).collect()
}

/// Reads all own art, and returns the kinds whose art has been overwritten.
pub(crate) fn decode(rom: &Rom, data: &mut GameData) -> Vec<u8> {
    let tables = &data.tables;
    let mut spoiled = Vec::new();
    for id in tables.look_ids().filter(|&id| tables.has_own_art(id)) {
        let stored = StoredArt::of(tables, id);
        spoiled.extend(stored.as_ref().is_none_or(|it| !it.is_whole(rom, tables)).then_some(id));
        let blank = || (Vec::new(), Poses::from_iter([Frame { columns: 1, ..Frame::default() }]));
        let art = stored.and_then(|it| it.read(rom)).unwrap_or_else(blank);
        (data.art.sprites[usize::from(id)], data.own_poses[usize::from(id)]) = art;
    }
    spoiled
}

/// Writes the own art of `data` into `rom`, which is `old` with all other changes made. If any art
/// has changed, all of it is laid out again, to reclaim the room of what was replaced.
pub(crate) fn encode(
    old: &Rom,
    mut rom: Rom,
    data: &GameData,
    scripts: &[Reserved],
    reserved: &[Reserved],
) -> Result<Rom, EncodeError> {
    let (old_tables, tables) = (old.tables(), &data.tables);
    let whole =
        Vec::from_iter(StoredArt::all(&old_tables).filter(|it| it.is_whole(old, &old_tables)));
    let ids = Vec::from_iter(tables.look_ids().filter(|&id| tables.has_own_art(id)));
    let written = [scripts, &annex_in(tables)].concat();
    let taken = [&written, reserved].concat();
    let is_among = |all: &[Reserved], bank, at| {
        all.iter().any(|other| other.bank == bank && other.addresses.contains(&at))
    };
    let used = whole.iter().flat_map(StoredArt::rooms);
    let used = Vec::from_iter(
        used.chain(trampolines(&old_tables).filter(|it| bytes(old, it) == *TRAMPOLINE)),
    );
    let is_clear = |it: &Reserved| {
        let (own, mut others) = (&it.addresses, taken.iter().filter(|other| other.bank == it.bank));
        !others.any(|other| other.addresses.start < own.end && own.start < other.addresses.end)
    };
    let stays = |(it, &id): (&StoredArt, &u8)| {
        let read = it.read(old);
        let (tiles, poses) = art_of(data, id);
        it.id == id && read.is_some_and(|old| old.0 == *tiles && old.1.frames().eq(poses.frames()))
    };
    if whole.len() == ids.len() && used.iter().all(is_clear) && whole.iter().zip(&ids).all(stays) {
        return Ok(marked(rom));
    }
    for Reserved { bank, addresses } in used {
        for run in runs(addresses, |at| !is_among(&written, bank, at)) {
            write(&mut rom, bank, run.start, &vec![UNUSED; run.len()]);
        }
    }
    for table in PLACES.into_iter().chain([ART_SUMS, FERRIES]) {
        write(&mut rom, annex::BANK, table.address.into(), &vec![ABSENT; table.len.into()]);
    }
    ArtWriter::new(rom.clone(), None, &taken).write_all(data, &ids).or_else(|lack| {
        let (rom, route) = upper::opened(&rom).ok_or(lack)?;
        ArtWriter::new(rom, Some(route), &taken).write_all(data, &ids)
    })
}

/// Updates each kind's [`PLAIN`] bit to match where its art now lies.
fn marked(mut rom: Rom) -> Rom {
    let tables = rom.tables();
    for StoredArt { id, frames, .. } in StoredArt::all(&tables) {
        let is_plain = frames.bank == annex::BANK && tables.shared_start(id).is_none();
        let high = tables.get(POSES_HIGH, id) & !PLAIN | if is_plain { PLAIN } else { 0 };
        write(&mut rom, annex::BANK, POSES_HIGH.at(id.into()).into(), &[high]);
    }
    rom
}

fn art_of(data: &GameData, id: u8) -> (&Vec<Tile>, &Poses) {
    (&data.art.sprites[usize::from(id)], &data.own_poses[usize::from(id)])
}

/// Finds room for art, and writes it there.
struct ArtWriter<'a> {
    rom: Rom,
    /// How to reach the upper half of the ROM. If set, its banks are tried first.
    route: Option<Route>,
    /// By bank.
    spaces: BTreeMap<u8, Space>,
    /// Kinds with the same tiles share them.
    tiles: Vec<(&'a [u8], (u8, u16))>,
}

type Room = (u8, Range<usize>);

fn annex_room() -> impl Iterator<Item = Room> {
    ANNEX_ROOM.into_iter().map(in_annex).map(|it| (it.bank, it.addresses))
}

fn lower_room() -> impl Iterator<Item = Room> {
    TILE_ROOM.into_iter().chain(annex_room())
}

impl<'a> ArtWriter<'a> {
    fn new(rom: Rom, route: Option<Route>, reserved: &[Reserved]) -> ArtWriter<'a> {
        let empty =
            upper::BANKS.into_iter().filter(|&bank| route.is_some() && upper::is_empty(&rom, bank));
        let spaces = (annex::BANK..=12).chain(empty).map(|bank| {
            let mut space = Space::default();
            match bank {
                ..upper::HALF => space.survey(bank, rom.bank(bank), |_| false),
                _ => space.set(window(bank), Use::Free),
            }
            space.reserve(bank, reserved);
            (bank, space)
        });
        ArtWriter { spaces: spaces.collect(), rom, route, tiles: Vec::new() }
    }

    fn write_all(mut self, data: &'a GameData, ids: &[u8]) -> Result<Rom, EncodeError> {
        let lists = ids.iter().map(|&id| {
            let size = 2 * (art_of(data, id).1.frames().len() + 1);
            let lack = EncodeError::NoBank { part: Part::Poses(id), size };
            self.take(size, annex_room()).map(|(_, start)| (id, start)).ok_or(lack)
        });
        let mut lists = lists.collect::<Result<Vec<_>, _>>()?;
        lists.iter().try_for_each(|&(id, list)| self.poses(id, list, art_of(data, id).1))?;
        lists.sort_by_key(|&(id, _)| std::cmp::Reverse(art_of(data, id).0.len()));
        for (id, list) in lists {
            let (bank, start) = self.tiles(id, art_of(data, id).0.as_flattened())?;
            let [[low, high], [poses_low, poses_high]] = [start, list].map(u16::to_le_bytes);
            for (table, entry) in PLACES.into_iter().zip([bank, low, high, poses_low, poses_high]) {
                write(&mut self.rom, annex::BANK, table.at(id.into()).into(), &[entry]);
            }
        }
        for stored in StoredArt::all(&self.rom.tables()) {
            let (at, sum) = (ART_SUMS.at(2 * u16::from(stored.id)), stored.sum(&self.rom));
            write(&mut self.rom, annex::BANK, at.into(), &sum.to_le_bytes());
        }
        Ok(marked(self.rom))
    }

    fn take(&mut self, size: usize, mut rooms: impl Iterator<Item = Room>) -> Option<(u8, u16)> {
        rooms.find_map(|(bank, room)| {
            let start = self.spaces.get_mut(&bank)?.allocate_in_first(size, &[room])?;
            Some((bank, start as u16))
        })
    }

    /// Writes a kind's poses. Outside the annex they cost an extra bank switch on each frame.
    fn poses(&mut self, id: u8, list: u16, poses: &Poses) -> Result<(), EncodeError> {
        let frames = Vec::from_iter(poses.frames().map(frames::encode));
        let (part, size) = (Part::Poses(id), frames.iter().map(Vec::len).sum());
        let found = self.take(size, annex_room().chain(TILE_ROOM));
        let (bank, start) = found.ok_or(EncodeError::NoBank { part, size })?;
        let starts =
            frames.iter().scan(0, |next, it| Some(std::mem::replace(next, *next + it.len())));
        let pointers = starts.chain([size - 1]).map(|at| pointer(bank, usize::from(start) + at));
        write(
            &mut self.rom,
            annex::BANK,
            list.into(),
            &Vec::from_iter(pointers.flat_map(u16::to_le_bytes)),
        );
        write(&mut self.rom, bank, start.into(), &frames.concat());
        Ok(())
    }

    fn tiles(&mut self, id: u8, tiles: &'a [u8]) -> Result<(u8, u16), EncodeError> {
        if let Some(&(_, place)) = self.tiles.iter().find(|(others, _)| *others == tiles) {
            return Ok(place);
        }
        let (part, size) = (Part::Art(id), tiles.len());
        let above = upper::BANKS.into_iter().find_map(|bank| {
            self.open(bank)?;
            self.take(size, [(bank, window(bank))].into_iter())
        });
        let found = above.or_else(|| self.take(size, lower_room()));
        let (bank, start) = found.ok_or(EncodeError::NoBank { part, size })?;
        write(&mut self.rom, bank, start.into(), tiles);
        self.tiles.push((tiles, (bank, start)));
        Ok((bank, start))
    }

    /// Readies an empty bank of the upper half for its first tiles.
    fn open(&mut self, bank: u8) -> Option<()> {
        let holes = self.spaces.get(&bank)?.stretches(window(bank), Use::Free);
        if self.tiles.iter().any(|(_, place)| place.0 == bank) {
            return Some(());
        }
        let mut bytes = [UNUSED; BANK_SIZE];
        let has_trampoline = upper::trampoline(&self.rom.tables(), bank).is_some();
        if self.route == Some(Route::Trampoline) && !has_trampoline {
            let rooms = lower_room().filter(|room| room.0 == bank - upper::HALF).flat_map(
                |(twin, room)| {
                    holes
                        .iter()
                        .map(move |hole| (twin, hole.start.max(room.start)..hole.end.min(room.end)))
                },
            );
            let (twin, start) = self.take(TRAMPOLINE.len(), rooms)?;
            let start = usize::from(start);
            self.spaces.get_mut(&bank)?.set(start..start + TRAMPOLINE.len(), Use::Taken);
            bytes[start % BANK_SIZE..][..TRAMPOLINE.len()].copy_from_slice(&TRAMPOLINE);
            write(&mut self.rom, twin, start, &TRAMPOLINE);
            let entry = upper::trampoline_entry(bank).into();
            write(&mut self.rom, annex::BANK, entry, &(start as u16 - 1).to_le_bytes());
        }
        if !has_trampoline && !holes.is_empty() {
            self.rom.set_bank(bank, &bytes);
        }
        Some(())
    }
}

/// Bytes that are used, and that are left.
pub struct Usage {
    pub used: usize,
    pub left: usize,
}

/// The usage of the annex, of the tile room in banks 10 to 12, and of the upper half.
pub fn usage(rom: &Rom) -> [Usage; 3] {
    let tables = rom.tables();
    let taken = [rooms(&tables), annex_in(&tables)].concat();
    let spaces = ArtWriter::new(rom.clone(), None, &taken).spaces;
    let left = |(bank, room): Room| spaces[&bank].free(room);
    let sizes = taken.iter().map(|it| ((it.bank, it.addresses.start), it.addresses.len()));
    let sizes = BTreeMap::from_iter(sizes);
    let used =
        |banks: Range<u8>| sizes.range((banks.start, 0)..(banks.end, 0)).map(|it| it.1).sum();
    let is_ours = |&bank: &u8| used(bank..bank + 1) > 0 || upper::is_empty(rom, bank);
    let above =
        upper::BANKS.into_iter().filter(|_| Route::of(rom).is_some()).filter(is_ours).count();
    let (in_annex, used_above) =
        (left((annex::BANK, window(annex::BANK))), used(upper::HALF..u8::MAX));
    [
        Usage { used: BANK_SIZE - in_annex, left: in_annex },
        Usage { used: used(annex::BANK + 1..upper::HALF), left: TILE_ROOM.map(left).iter().sum() },
        Usage { used: used_above, left: (above * BANK_SIZE).saturating_sub(used_above) },
    ]
}
