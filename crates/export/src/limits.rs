//! What of a ROM the rules do not describe. The command, the bestiary and `rules.py` all say it.

use crate::rules;
use faxsprite_play::Game;

/// A sentence for each way in which the rules may differ from this game. The USA game has none.
pub fn limits(game: &Game) -> Vec<String> {
    let mut limits = Vec::new();
    if !game.edited_routines().is_empty() {
        limits.push(format!(
            "The rules do not describe this ROM's edited code, apart from `Fixes` and `BLOWS`. \
             They tell what the USA game does in: {}.",
            game.edited_routines().join(", ")
        ));
    }
    let unknown = Vec::from_iter(rules::unknown_constants(game.data()).into_iter().map(|it| it.0));
    if !unknown.is_empty() {
        limits.push(format!(
            "This ROM gives no single number for some constants, which are `None` in the rules \
             until `assume_usa()` is called: {}.",
            unknown.join(", ")
        ));
    }
    limits
}
