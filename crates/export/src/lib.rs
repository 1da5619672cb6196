//! A game as files for a remake: sheets and numbers of its sprites and its hero, its screens, story
//! and tables, and a bestiary. `docs/porting.md` has the formats. This crate does no I/O.

mod aseprite;
mod bestiary;
mod fixes;
mod hero;
mod json;
mod limits;
mod rules;
mod specimen;
mod story;
mod tiled;
mod timing;
mod world;

pub use limits::limits;

use faxsprite_picture::sheet::sprite_sheet;
use faxsprite_play::Game;
use rayon::prelude::*;
use specimen::Specimen;
use std::collections::BTreeMap;

/// Of every JSON file.
const VERSION: u32 = 1;

/// The contents of each file, by its path. A path has `/` between its parts, and holds nothing but
/// letters, digits, hyphens and its extension.
pub type Files = BTreeMap<String, Vec<u8>>;

/// All files of a game. `title` is what the bestiary calls it.
pub fn export(game: &Game, title: &str) -> Files {
    let data = game.data();
    let is_named = |&id: &u8| !data.sprite_names[usize::from(id)].is_empty();
    let ids = (0..data.tables.kind_count()).into_par_iter().filter(is_named);
    let specimens: Vec<Specimen> = ids.map(|id| Specimen::observe(game, id)).collect();

    let (mut files, maps) = rayon::join(|| world::pictures(game), || tiled::files(game));
    let (sheets, narrative) = (hero::sheets(data), story::Narrative::of(game));
    let dialogues = narrative.summaries(game);
    files.extend(maps.into_iter().chain(hero::files(game, &sheets)));
    for specimen in &specimens {
        let sheet =
            sprite_sheet(data, specimen.id).map(|sheet| (specimen.path("png"), sheet.png()));
        let film = specimen.film.clone().map(|film| (specimen.path("gif"), film));
        let numbers = json::text(&aseprite::document(game, specimen));
        files.extend(
            [sheet, film, Some((specimen.path("json"), numbers.into()))].into_iter().flatten(),
        );
    }
    let texts = [
        ("world.json", json::text(&world::document(game))),
        ("story.json", json::text(&narrative.document(game, &dialogues))),
        ("tables.json", json::text(&world::tables(data))),
        ("rules.py", rules::program(game)),
        ("index.html", bestiary::page(game, title, &specimens, &sheets, &dialogues)),
    ];
    files.extend(texts.map(|(path, text)| (path.into(), text.into())));
    files
}
