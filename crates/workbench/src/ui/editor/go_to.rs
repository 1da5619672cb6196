//! Going to a sprite's script, a label, a line or a frame, by typing some of its name.

use super::editing::line_of;
use crate::model::{Place, Workbench};
use crate::ui::Shared;
use crate::ui::dialogs::Dialog;
use crate::ui::picker::{Card, Choice, Picker};
use faxsprite_script::SymbolKind;

/// A number is a line of the document in front.
pub fn dialog(front: usize) -> Dialog {
    let mut picker =
        Picker::new("A sprite, label, or number of a line or frame", [400.0, 22.0].into());
    let cards = move |Shared { bench, .. }: &Shared, search: &str| {
        let card =
            |(title, it)| Card { choice: Choice::Line(it), title, detail: bench.name_of(it) };
        let frame = search.parse().ok().filter(|&it| it <= bench.player.recording().length());
        let frame = frame.map(|it| (Choice::Frame(it), format!("Frame {it}")));
        let frame = frame.map(|(choice, title)| Card { choice, title, detail: String::new() });
        places(bench, front, &search.replace('_', "-")).into_iter().map(card).chain(frame).collect()
    };
    Dialog::new("Go to", 400.0, Box::new(move |ui, shared| picker.show(ui, shared, cards)))
}

/// The sprites on the screen first, then the others, then the labels.
fn places(bench: &Workbench, front: usize, search: &str) -> Vec<(String, Place)> {
    let (session, names) = (&bench.player.view().session, &bench.game().data().sprite_names);
    let mut sprites = Vec::from_iter((0..=u8::MAX).zip(names).filter(|(_, it)| !it.is_empty()));
    sprites.sort_by_key(|&(id, name)| (session.sprites().all(|sprite| sprite.id != id), name));
    let script = |(id, name): (u8, &String)| Some((name.clone(), bench.entrypoint(id)?));
    let mut places = Vec::from_iter(sprites.into_iter().filter_map(script));
    for document in (0..bench.documents().len()).filter(|_| !search.is_empty()) {
        let Some((assembly, file)) = bench.assembly(document) else { continue };
        let own = assembly.symbols.iter().filter(|it| it.definition.file == file);
        for label in own.filter(|it| it.kind == SymbolKind::Label) {
            let line = assembly.sources.locate(label.definition).line;
            places.push((format!("@{}", label.name), Place { document, line }));
        }
    }
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    places.retain(|(name, _)| plain(name).contains(search));
    places.sort_by_key(|(name, _)| !plain(name).starts_with(search));
    if let Ok(line) = search.parse::<usize>() {
        let line = line.clamp(1, line_of(bench.documents()[front].text(), usize::MAX));
        places.insert(0, (format!("Line {line}"), Place { document: front, line }));
    }
    places
}
