//! The ROM that a scene was made on.

use super::problem::Code;
use super::read::belongs_at_top;
use super::values::{Reader, Value};
use super::write::{inline_table, quoted};
use faxsprite_play::names::{BadValue, excerpt};
use faxsprite_rom::Rom;

/// A ROM before any patch, since a scene brings its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MadeOn {
    name: String,
    /// Without the header.
    crc32: u32,
}

impl MadeOn {
    /// It keeps the name of the file at `path`, and none of its folders.
    pub fn new(path: &str, rom: &Rom) -> MadeOn {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        MadeOn { name: name.into(), crc32: rom.checksums().1 }
    }

    /// A warning if `rom` is not the one that the scene was made on.
    pub(super) fn mismatch(&self, rom: &Rom) -> Option<BadValue> {
        let (name, its, other) =
            (self.name.replace(char::is_control, " "), self.crc32, rom.checksums().1);
        (its != other).then(|| {
            BadValue::new(format!(
                "the scene was made on {name} (CRC-32 {its:08X}), and may play otherwise on this \
                 ROM ({other:08X}, without the header)"
            ))
        })
    }

    pub(super) fn read(reader: &mut Reader, value: &Value) -> Option<MadeOn> {
        let table = reader.table(value)?;
        let entries = reader.entries(table, &["name", "crc32"], belongs_at_top);
        let find = |key| entries.iter().find(|entry| entry.key == key).map(|entry| entry.value);
        let Some((name, crc32)) = find("name").zip(find("crc32")) else {
            let mistake = BadValue::new("`made_on` needs a `name` and a `crc32`");
            reader.report(Code::MissingKey, value.span(), mistake);
            return None;
        };
        let (name, digits) = (reader.text(name), reader.text(crc32)?);
        let number = u32::from_str_radix(digits.trim(), 16)
            .map_err(|_| BadValue::new(format!("`{}` is not eight hex digits", excerpt(&digits))));
        Some(MadeOn { crc32: reader.accept(crc32, number)?, name: name? })
    }

    /// Version 1 has no key for it, so the workbench wrote it as the first line.
    pub(super) fn from_comment(scene: &str) -> Option<MadeOn> {
        let comment = scene.lines().next()?.strip_prefix("# Made on ")?;
        let (name, digits) = comment.rsplit_once(", whose CRC-32 without the header is ")?;
        Some(MadeOn { name: name.into(), crc32: u32::from_str_radix(digits.trim(), 16).ok()? })
    }

    pub(super) fn to_toml(&self) -> String {
        let crc32 = format!("{:08X}", self.crc32);
        inline_table([("name", quoted(&self.name)), ("crc32", quoted(&crc32))].into_iter())
    }
}
