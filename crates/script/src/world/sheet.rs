//! Reads the PNG of an `.art`, however an editor has saved it.

use super::Art;
use crate::Sources;
use crate::codes::{BAD_ART, ODD_SHEET, Report};
use crate::diagnostic::quote;
use std::collections::BTreeSet;
use std::io::Cursor;

/// The most pixels across and down: 64 poses of the largest frame that the game can draw.
pub const SHEET_LIMIT: (u32, u32) = (8192, 128);
/// With fewer edges than this each way, a simple shape could look scaled up by chance.
const FEWEST_EDGES: usize = 5;

pub struct Sheet {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, row by row.
    pub pixels: Vec<[u8; 4]>,
}

pub fn read(art: &Art, sources: &Sources, report: &mut Report) -> Option<Sheet> {
    let sheet = decode(&art.file).map_err(|cause| {
        let problem =
            BAD_ART.at(art.path, format!("cannot read {} as a sheet", quote(&sources[art.path])));
        report.add(problem.note(cause).help("start from the PNG that `faxsprite export` writes"));
    });
    let sheet = sheet.ok()?;
    if let Some(scale) = sheet.scale() {
        let (width, height) = (sheet.width / scale, sheet.height / scale);
        report.add(
            ODD_SHEET
                .at(art.path, format!("the sheet looks scaled up {scale} times"))
                .note(format!("it is all squares of {scale} by {scale} pixels, and the sprite would be that much larger"))
                .help(format!("unless that is meant, save it at its real size, {width} by {height}")),
        );
    }
    Some(sheet)
}

impl Sheet {
    /// The factor by which the sheet seems to have been scaled up, if any.
    fn scale(&self) -> Option<usize> {
        let shown = |index: usize| Some(self.pixels[index]).filter(|pixel| pixel[3] != 0);
        let (mut columns, mut rows) = (BTreeSet::new(), BTreeSet::new());
        for index in 0..self.pixels.len() {
            let (x, y) = (index % self.width, index / self.width);
            columns.extend((x > 0 && shown(index) != shown(index - 1)).then_some(x));
            rows.extend((y > 0 && shown(index) != shown(index - self.width)).then_some(y));
        }
        // It may have been cropped since, so the squares need not start at its corner.
        let fits = |&scale: &usize| {
            [&columns, &rows].into_iter().all(|edges| {
                let mut offsets = edges.iter().map(|edge| edge % scale);
                offsets.next().is_some_and(|first| offsets.all(|offset| offset == first))
            })
        };
        let has_detail = columns.len().min(rows.len()) >= FEWEST_EDGES;
        (2..self.height).rev().filter(|_| has_detail).find(fits)
    }
}

fn decode(file: &[u8]) -> Result<Sheet, String> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader =
        decoder.read_info().map_err(|cause| format!("it is no PNG, or a damaged one: {cause}"))?;
    let ((width, height), (widest, tallest)) = (reader.info().size(), SHEET_LIMIT);
    if width > widest || height > tallest {
        return Err(format!(
            "it is {width} by {height} pixels, and a sheet is one row of poses of at most {widest} by {tallest}; if it is scaled up, save it at its real size"
        ));
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(|cause| format!("it is damaged: {cause}"))?;
    let pixels =
        bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, opacity] => [grey, grey, grey, opacity],
            [red, green, blue] => [red, green, blue, 255],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        });
    Ok(Sheet {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels: pixels.collect(),
    })
}
