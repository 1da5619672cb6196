//! Keeps the screens' sprite lists where Randumizer looks for them.
//!
//! It ignores their pointers. It reads each area's lists one after another between two fixed
//! addresses, counts screens as it goes, and writes its changes where it read. So a changed area is
//! laid out again between those addresses. If it has grown, lists with nothing that the tool needs
//! move out, and leave an empty list behind.

use super::Part;
use super::home::Pointer;
use super::pack::Record;
use crate::Rom;
use crate::decode::placements::{self, EVENT_MARK, SpriteLists};
use crate::decode::view::{END, entry_of};
use core::ops::{Range, RangeInclusive};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Category, SPRITE_KINDS, ScreenId};

/// The USA game's tables of lists, and the number of screens in each.
const TABLES: [(u16, u8); 8] = [
    (0x8220, 9),
    (0x8260, 64),
    (0x8482, 83),
    (0x8C8D, 14),
    (0x8A76, 70),
    (0x874A, 40),
    (0x88A2, 32),
    (0x89BC, 20),
];
/// The addresses of all those tables and their lists.
const ALL: Range<usize> = 0x8220..0x8CE0;

/// Each area's addresses, and the screens Randumizer maps its lists to. It skips two empty ones.
const RUNS: [(Range<usize>, &[RangeInclusive<u8>]); 8] = [
    (0x8232..0x8260, &[0..=8]),
    (
        0x82E0..0x8482,
        &[
            0..=26,
            28..=34,
            39..=39,
            35..=36,
            38..=38,
            37..=37,
            61..=61,
            63..=63,
            40..=60,
            62..=62,
            27..=27,
        ],
    ),
    (0x8528..0x874A, &[0..=10, 12..=35, 37..=82]),
    (0x8CA9..0x8CE0, &[0..=13]),
    (0x8B02..0x8C8D, &[0..=69]),
    (0x879A..0x88A2, &[0..=39]),
    (0x88E2..0x89BC, &[0..=31]),
    (0x89E4..0x8A76, &[0..=19]),
];

/// This list has no second end mark, so Randumizer stops at this address, unless a mark is there.
const UNENDED: (ScreenId, usize) = (ScreenId { area: 1, number: 7 }, 0x830F);

/// The screens on which Randumizer picks an item or monster by its index in the list. In the USA
/// game, one entry that is neither comes before it.
const COUNTED: [(u8, u8); 6] = [(1, 52), (1, 60), (2, 77), (5, 30), (6, 12), (6, 19)];

/// Padding. Randumizer reads a pair as a sprite that it leaves alone; the game never reads it.
const FILLER: u8 = 0;

/// What is lost if Randumizer does not see a list, from least to most serious.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Nothing,
    /// Monsters that a script has placed are not randomized.
    ChosenMonsters,
    Monsters,
    Items,
    /// A table's length is inferred from where its first list starts.
    TableLength,
}

struct List {
    screen: ScreenId,
    /// As [`placements::encode`] gives them.
    bytes: Vec<u8>,
    loss: Loss,
    /// Randumizer expects another entry before this list's first sprite.
    is_second: bool,
    is_out: bool,
}

impl List {
    fn new(screen: ScreenId, bytes: Vec<u8>, data: &GameData) -> List {
        let ids = Vec::from_iter(bytes.iter().copied().step_by(2).take_while(|&id| id != END));
        let is_foe =
            |&id: &u8| matches!(data.category(id), Some(Category::Monster | Category::Boss));
        let is_thing = |id: &u8| !is_foe(id) && data.category(*id) != Some(Category::Person);
        let games = || ids.iter().filter(|&&id| id < SPRITE_KINDS);
        let is_counted = COUNTED.contains(&(screen.area, screen.number));
        let loss = match screen.number {
            0 => Loss::TableLength,
            _ if is_counted || has_event(&bytes) || games().any(is_thing) => Loss::Items,
            _ if !games().any(is_foe) => Loss::Nothing,
            _ if data.notes.iter().any(|it| it.screen() == Some(screen)) => Loss::ChosenMonsters,
            _ => Loss::Monsters,
        };
        let is_second = is_counted && ids.first().is_some_and(|id| ids.len() == 1 || !is_foe(id));
        List { screen, bytes, loss, is_second, is_out: false }
    }

    fn sprites(&self) -> &[u8] {
        &self.bytes[..2 * self.bytes.iter().step_by(2).take_while(|&&id| id != END).count()]
    }

    /// Its bytes, without the final `END` that only means "no event".
    fn packed(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - usize::from(!has_event(&self.bytes))]
    }

    fn is_empty(&self) -> bool {
        self.packed() == [END; 2]
    }
}

fn has_event(list: &[u8]) -> bool {
    list.last() != Some(&END)
}

/// Lists laid end to end, with the start of each one that was not moved out.
#[derive(Default)]
struct Run {
    bytes: Vec<u8>,
    starts: Vec<(u8, usize)>,
}

impl Run {
    fn of(lists: &[List], first: usize) -> Run {
        let (mut run, mut follows_event) = (Run::default(), false);
        for list in lists {
            let bytes = if list.is_out { &[END; 2] } else { list.packed() };
            let hides_limit = first + run.bytes.len() == UNENDED.1 && bytes[0] == END;
            if run.bytes.is_empty() && hides_limit || list.is_second && !follows_event {
                run.bytes.extend([FILLER; 2]);
            }
            run.starts
                .extend((!list.is_out).then_some((list.screen.number, first + run.bytes.len())));
            run.bytes.extend(bytes);
            follows_event = !list.is_out && has_event(&list.bytes);
        }
        run
    }

    /// Moves lists out until the rest fit, and takes back those that then fit again.
    fn fitted(lists: &mut [List], room: Range<usize>) -> Run {
        let fits = |lists: &[List]| Run::of(lists, room.start).bytes.len() <= room.len();
        let mut order = Vec::from_iter((0..lists.len()).filter(|&at| !lists[at].is_empty()));
        order.sort_by_key(|&at| (lists[at].loss, core::cmp::Reverse(lists[at].bytes.len())));
        for &at in &order {
            lists[at].is_out = !fits(lists);
        }
        for &at in order.iter().rev() {
            if core::mem::take(&mut lists[at].is_out) {
                lists[at].is_out = !fits(lists);
            }
        }
        Run::of(lists, room.start)
    }

    fn of_area(lists: &mut [List], room: Range<usize>) -> Run {
        let (screen, limit) = UNENDED;
        let mut run = match lists.iter().position(|list| list.screen == screen) {
            None => Run::fitted(lists, room.clone()),
            Some(at) => {
                let rest = Run::fitted(&mut lists[at + 1..], limit..room.end);
                let mut run = Run::fitted(&mut lists[..at], room.start..limit - 1);
                run.end_with(&lists[at], room.start, &rest.bytes);
                run.bytes.extend(rest.bytes);
                run.starts.extend(rest.starts);
                run
            }
        };
        run.bytes.resize(room.len(), FILLER);
        run
    }

    /// Adds the list that is [`UNENDED`], which takes its sprites' values from the `next` bytes.
    fn end_with(&mut self, list: &List, first: usize, next: &[u8]) {
        let (sprites, size) = (list.sprites(), UNENDED.1 - first);
        let mut values = next.split(|&byte| byte == END);
        let read = values.next().unwrap_or_default().iter().take(sprites.len() / 2);
        let reads_the_same = read.chain(&[END; 2]).eq(&list.bytes[sprites.len() + 1..])
            && values.next().is_none_or(|after| after.first() != Some(&EVENT_MARK));
        let gap = size.checked_sub(self.bytes.len() + sprites.len() + 1);
        if let Some(gap) = gap.filter(|gap| reads_the_same && gap % 2 == 0) {
            self.bytes.extend(vec![FILLER; gap]);
            self.starts.push((list.screen.number, first + self.bytes.len()));
            self.bytes.extend(sprites);
        }
        self.bytes.push(END);
        self.bytes.resize(size, FILLER);
    }
}

/// Adjusts the records of the lists' bank to keep Randumizer's layout, if the ROM has it.
pub fn keep_order(rom: &Rom, data: &GameData, records: &mut Vec<Record>) {
    let Some(areas) = lists_of(rom, data, records) else { return };
    let index =
        |records: &[Record], screen| records.iter().position(|it| it.part == Part::Sprites(screen));
    let mut fixed = vec![(ScreenId::default(), ALL, None)];
    for (mut lists, ((table, count), (room, _))) in
        areas.into_iter().zip(TABLES.into_iter().zip(RUNS))
    {
        // Randumizer would change a list of another area along with one whose bytes it shares.
        let is_astray = |start| ALL.contains(start) && !room.contains(start);
        let mut own = lists.iter().filter_map(|list| index(records, list.screen));
        if !own.any(|at| records[at].new.is_some() || is_astray(&records[at].old.start)) {
            continue;
        }
        let seen = order(lists[0].screen.area).count();
        let run = Run::of_area(&mut lists[..seen], room.clone());
        let start_of = |number| run.starts.iter().find(|it| it.0 == number).map(|it| it.1);
        let empty = |list: &List| {
            let mut earlier = lists.iter().filter(|it| it.screen < list.screen && it.is_empty());
            earlier.rfind(|_| list.is_empty()).and_then(|it| start_of(it.screen.number))
        };
        let mut pointers = vec![0; count.into()];
        for list in &lists {
            let Some(at) = index(records, list.screen) else { continue };
            let (record, start) = (&mut records[at], start_of(list.screen.number).or(empty(list)));
            pointers[usize::from(list.screen.number)] = start.unwrap_or(record.old.start) as u16;
            if ALL.contains(&record.old.start) {
                (record.old, record.new) = (ALL.end..ALL.end, Some(list.bytes.clone()));
            }
            if start.is_some() {
                (record.new, record.pointer) = (Some(Vec::new()), Pointer::None);
            }
        }
        let bytes = pointers.into_iter().flat_map(u16::to_le_bytes).chain(run.bytes);
        fixed.push((lists[0].screen, table.into()..room.end, Some(bytes.collect())));
    }
    records.retain(|it| !matches!(it.part, Part::Sprites(_)) || !ALL.contains(&it.old.start));
    let record = |(screen, old, new)| Record {
        part: Part::Sprites(screen),
        old,
        pointer: Pointer::Fixed,
        new,
    };
    records.extend(fixed.into_iter().map(record));
}

fn order(area: u8) -> impl Iterator<Item = u8> {
    RUNS[usize::from(area)].1.iter().cloned().flatten()
}

/// Each area's new lists, starting with those that Randumizer reads, in its order.
fn lists_of(rom: &Rom, data: &GameData, records: &[Record]) -> Option<Vec<Vec<List>>> {
    let of_area = |(area, (table, count)): (u8, (u16, u8))| {
        let stored = SpriteLists::of(rom, area, TABLES.len() as u8).ok()??;
        let skipped = (0..count).filter(|&number| order(area).all(|it| it != number));
        let list = |number| {
            let screen = ScreenId { area, number };
            let pointer = Pointer::At { address: entry_of(table, number), base: 0 };
            let record = records
                .iter()
                .find(|it| it.pointer == pointer && it.part == Part::Sprites(screen))?;
            let (sprites, event) = stored.screen(number).ok()?;
            let bytes = record.new.clone().or_else(|| placements::encode(&sprites, event))?;
            Some(List::new(screen, bytes, data))
        };
        order(area).chain(skipped).map(list).collect()
    };
    (0..).zip(TABLES).map(of_area).collect()
}
