//! The ROM that a scene was made on. The format has no key for it, so it is a comment.

use super::document::file_name;
use super::project::Project;
use anyhow::Result;

const START: &str = "# Made on ";
const BEFORE_CHECKSUM: &str = ", whose CRC-32 without the header is ";

/// The first line of an exported scene, or nothing on the starter pack.
pub(super) fn comment(project: &Project) -> Result<String> {
    let Some(rom) = project.played_rom() else { return Ok(String::new()) };
    let name = file_name(rom).replace(char::is_control, " ");
    Ok(format!("{START}{name}{BEFORE_CHECKSUM}{:08X}\n", checksum(project)?))
}

/// Says so if a scene's file names another ROM than the one that is played.
pub(super) fn doubt(project: &Project, scene: &[u8]) -> Option<String> {
    let first = str::from_utf8(scene).ok()?.lines().next()?;
    let (name, its) = first.strip_prefix(START)?.rsplit_once(BEFORE_CHECKSUM)?;
    let (its, ours) = (u32::from_str_radix(its.trim(), 16).ok()?, checksum(project).ok()?);
    let open = file_name(project.played_rom()?);
    (its != ours).then(|| {
        format!(
            "This scene was made on {name} (CRC-32 {its:08X}), and may play otherwise on {open} ({ours:08X})."
        )
    })
}

/// Before any patch, since a scene brings its own.
fn checksum(project: &Project) -> Result<u32> {
    Ok(project.patched_rom(&[])?.checksums().1)
}
