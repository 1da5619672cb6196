//! One named test for each rule of the script system and each quirk of the game.
//!
//! Each runs on the native engine with the starter pack and, given a ROM, on the original's code
//! with the game's data. So a test sets whatever numbers it depends on.

/// Makes a `native` and an `original` test of each function.
macro_rules! on_both_engines {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn native() {
                super::$name(&mut crate::arena::Arena::native());
            }

            #[test]
            #[ignore = "needs FAXANADU_ROM"]
            fn original() {
                super::$name(&mut crate::arena::Arena::original());
            }
        }
    )*};
}

mod actions;
mod arena;
mod categories;
mod combat_quirks;
mod faults;
mod hero_quirks;
mod inventory;
mod odd_states;
mod opcodes;
mod sprite_quirks;
