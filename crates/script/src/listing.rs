//! Files for people and debuggers that say where the code went.

use crate::{Program, Sources};
use faxsprite_engine::data::annex;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

const BYTES_A_ROW: usize = 7;
/// Where the console sees bank 14.
const SCRIPT_BANK: Range<u16> = 0x8000..0xC000;

impl Program {
    /// Every line of the source, with its address and bytes.
    pub fn listing(&self, sources: &Sources) -> String {
        let line_of = |span: crate::Span| (span.file, sources[span.file].line_of(span.start));
        let placed: BTreeMap<_, _> =
            self.code.iter().map(|placed| (line_of(placed.span), placed)).collect();
        let mut rows = Vec::new();
        for (id, file) in sources.files() {
            rows.push(format!("; {}", file.name()));
            for number in 1..=file.line_count() {
                let mut code = placed.get(&(id, number)).into_iter().flat_map(|placed| {
                    let starts = (usize::from(placed.address)..).step_by(BYTES_A_ROW);
                    starts.zip(placed.bytes.chunks(BYTES_A_ROW)).map(|(address, bytes)| {
                        bytes.iter().fold(format!("{address:04X} "), |row, byte| {
                            format!("{row} {byte:02X}")
                        })
                    })
                });
                let (first, text) =
                    (code.next().unwrap_or_default(), &file.text()[file.line_range(number)]);
                if number < file.line_count() || !text.is_empty() {
                    rows.push(format!("{first:26} {number:5}  {text}").trim_end().to_owned());
                }
                rows.extend(code);
            }
        }
        rows.join("\n") + "\n"
    }

    /// A label file for Mesen (`.mlb`). `offset` gives an address's place in the ROM, not counting
    /// the header.
    pub fn mesen_labels(&self, offset: impl Fn(u16) -> usize) -> String {
        let row = |(address, name)| format!("NesPrgRom:{:04X}:{name}\n", offset(address));
        self.debugger_labels().into_iter().map(row).collect()
    }

    /// FCEUX's name list (`.nl`) for bank 14.
    pub fn fceux_labels(&self) -> String {
        self.name_list(SCRIPT_BANK)
    }

    /// FCEUX's name list for the annex's bank.
    pub fn fceux_labels_of_annex(&self) -> String {
        self.name_list(annex::ADDRESSES)
    }

    fn name_list(&self, bank: Range<u16>) -> String {
        let in_bank = self.debugger_labels().into_iter().filter(|(at, _)| bank.contains(at));
        let seen = |address: u16| address - bank.start + SCRIPT_BANK.start;
        in_bank.map(|(address, name)| format!("${:04X}#{name}#\n", seen(address))).collect()
    }

    /// Debuggers want one label at an address, each name once, and only the characters of C.
    fn debugger_labels(&self) -> BTreeMap<u16, String> {
        let (mut labels, mut taken) = (BTreeMap::new(), HashSet::new());
        for label in self
            .labels
            .iter()
            .chain(&self.entry_labels)
            .filter(|label| label.address >= annex::ADDRESSES.start)
        {
            labels.entry(label.address).or_insert_with(|| {
                let mut name =
                    label.name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
                if name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
                    name.insert(0, '_');
                }
                while !taken.insert(name.clone()) {
                    name += &format!("_{:04X}", label.address);
                }
                name
            });
        }
        labels
    }
}
