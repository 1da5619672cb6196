//! Telling what a file is, by its name and its bytes.

use super::File;
use super::project::is_picture;
use anyhow::{Result, bail};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_formats::MovieFile;
use faxsprite_rom::{Rom, archive, patch};
use std::path::Path;

/// How 7-Zip, RAR and gzip files start.
const ARCHIVES: [&[u8]; 3] = [b"7z\xBC\xAF", b"Rar!", b"\x1F\x8B"];

/// Files that come together are opened in this order.
#[derive(Clone, Copy, PartialEq, Eq, Debug, PartialOrd, Ord)]
pub enum FileKind {
    Rom,
    Scene,
    Patch,
    Picture,
    Script,
    /// A script if it assembles, and otherwise such as a hack's notes or a sheet's tags.
    Text,
    Dump,
    Movie,
}

impl File {
    pub(super) fn kind(&self) -> Result<FileKind> {
        let extension =
            Path::new(&self.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_dump =
            self.bytes.len() == RAM_SIZE && faxsprite_script::decode(&self.bytes).is_err();
        Ok(match extension.as_str() {
            "fm2" | "bk2" | "mmo" | "fcm" => FileKind::Movie,
            "zip" if MovieFile::read(&self.bytes).is_ok() => FileKind::Movie,
            _ if archive::holds_patch(&self.bytes) => FileKind::Patch,
            _ if !is_dump && archive::is_zip(&self.bytes) => FileKind::Rom,
            _ if !is_dump && ARCHIVES.iter().any(|start| self.bytes.starts_with(start)) => {
                bail!("{} is a zipped file: unpack it, and open what it holds", self.name)
            }
            "nes" => FileKind::Rom,
            "toml" => FileKind::Scene,
            "ips" | "bps" => FileKind::Patch,
            "basm" | "asm" | "inc" => FileKind::Script,
            "txt" | "md" | "json" => FileKind::Text,
            _ if is_picture(&self.bytes) => FileKind::Picture,
            "png" | "jpg" | "jpeg" | "bmp" | "webp" => {
                bail!("{} is no PNG inside: save the picture as one in a paint program", self.name)
            }
            _ if patch::Format::of(&self.bytes).is_some() => FileKind::Patch,
            _ if is_dump => FileKind::Dump,
            _ if Rom::parse(&self.bytes[..]).is_ok() => FileKind::Rom,
            "bin" | "dmp" | "ram" => FileKind::Dump,
            _ => bail!(
                "cannot open {}: it is no ROM (.nes), patch (.ips, .bps), script (.basm), \
                 scene (.toml), movie (.fm2, .bk2, .mmo), picture (.png) or RAM dump ({RAM_SIZE} bytes)",
                self.name
            ),
        })
    }
}
