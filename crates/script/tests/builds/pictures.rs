//! Where own art lies and turns, and whose tiles it moves.

use crate::{File, made_up, sheet, usa};
use faxsprite_engine::GameData;
use faxsprite_engine::data::sprite_ids::{PAKUKAME, WOLFMAN};
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_picture::sheet::{Layout, pose_count, pose_frame};

fn axes(game: &GameData, id: u8) -> Vec<i16> {
    (0..pose_count(game, id)).map(|pose| pose_frame(game, id, pose).unwrap().axis()).collect()
}

#[test]
fn a_wide_sprite_turns_about_its_own_middle_or_where_it_is_told() {
    let clean = made_up();
    for (operands, axis) in [("origin_x=0", 24), ("origin_x=40", -16), ("origin_x=8 pivot_x=13", 5)]
    {
        let wide = sheet(&clean.data(), 4, (96, 16), |x, y| usize::from(x % 48 > 1 || y > 0));
        let hack = File::with_sheet(&format!(".art 4 a.png {operands}"), wide).built_into(&clean);
        assert_eq!(axes(&hack.data(), 4), [axis; 2], "{operands}");
        let extracted = File::extracted(&hack, None);
        assert!(extracted.built_into(&hack) == hack);
        assert_eq!(axes(&extracted.built_into(&clean).data(), 4), [axis; 2], "{operands}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_figure_beside_its_weapon_turns_where_it_stands() {
    let game = usa().data();
    let axis = |width: usize, figure: std::ops::Range<usize>| {
        let cells =
            sheet(&game, WOLFMAN, (3 * width, 32), |x, _| figure.contains(&(x % width)).into());
        axes(&File::with_sheet(".art wolfman a.png", cells).over(&game), WOLFMAN)
    };
    assert_eq!(axis(32, 0..32), axes(&game, WOLFMAN));
    assert_eq!(axis(48, 24..40), axes(&game, WOLFMAN));
    assert_eq!(axis(48, 0..48), [0; 3]);
}

#[test]
fn a_sheet_lies_the_same_over_earlier_art() {
    let (clean, text) = (made_up(), ".art 4 a.png");
    let corner = |size| sheet(&clean.data(), 4, size, |x, y| usize::from(x % 32 < 8 && y < 8));
    let first = File::with_sheet(text, corner((64, 32))).built_into(&clean);
    let second = File::with_sheet(text, corner((64, 24)));
    let [again, anew] = [&first, &clean].map(|rom| second.built_into(rom).data());
    assert_eq!((Layout::of(&again, 4), axes(&again, 4)), (Layout::of(&anew, 4), axes(&anew, 4)));
}

#[test]
fn art_that_shows_nothing_is_extracted_too() {
    let clean = made_up();
    let blank = sheet(&clean.data(), 4, (32, 16), |_, _| 0);
    let hack = File::with_sheet(".art 4 a.png", blank).built_into(&clean);
    assert!(File::extracted(&hack, None).built_into(&clean) == hack);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn pakukames_minions_keep_their_tiles() {
    let clean = usa();
    let art =
        |width| sheet(&clean.data(), PAKUKAME, (width, 8), |x, y| (x * x / 7 + x / 5 + y) % 4);
    let spawns = |who, then| format!(".entrypoint {who}\nSpawn sprite=hornet\n{then}\nEnd\n");
    let spits = spawns("pakukame", "Behavior_Pakukame 0");
    let other = spawns("zombie", "Behavior_Wait 0") + ".art zombie a.png poses=4";
    let own = ".art pakukame a.png poses=4\n";
    for text in [&other, &spits, own, &format!("{own}{spits}")] {
        let hack = File::with_sheet(text, art(64)).built_into(&clean);
        let extracted = File::extracted(&hack, None);
        assert!(!extracted.text.contains("minion_tile"));
        let redrawn = File::with_sheet(own, art(32)).built_into(&hack);
        for rom in [extracted.built_into(&clean), hack, redrawn] {
            assert!(
                tiles::minion_has_tiles(&rom.data(), Graphics::from_iter([PAKUKAME])),
                "{text}"
            );
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn minions_that_would_be_garbled_are_warned_of() {
    let game = usa().data();
    let warns = |text: &str| {
        File::new(text).assemble(&game, None).render(false).contains("tiles_not_loaded")
    };
    let place = ".place 1:2 pakukame x=64 y=96";
    assert!(warns(place) && !warns(&format!(".remove 1:2 zozura\n.remove 1:2 monodron\n{place}")));
    assert!(warns(
        ".sprite 37 like=pakukame\n.remove 1:2 zozura\n.remove 1:2 monodron\n.place 1:2 37 x=64 y=96"
    ));
}
