use crate::Folder;
use serde_json::Value;

fn lengths(json: &str) -> [Option<usize>; 3] {
    let all: Value = serde_json::from_str(json).unwrap();
    assert_eq!(all["version"], 1);
    ["sprites", "screens", "behaviours"].map(|topic| all[topic].as_array().map(Vec::len))
}

#[test]
fn it_lists_all_topics_or_one() {
    let folder = Folder::new();
    let topics =
        ["sprites", "screens", "behaviours"].map(|topic| folder.ok(&format!("list {topic}")));
    assert_eq!(folder.ok("list"), topics.join("\n"));
    assert!(
        topics[0].contains("slime")
            && topics[1].contains("duskwood:arena")
            && topics[2].contains("Behavior_Hop")
    );
    assert!(folder.ok("list fields").contains("hero_x"));
    assert_eq!(lengths(&folder.ok("list behaviors --format json")), [None, None, Some(66)]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_has_all_its_sprites_and_screens() {
    let json = Folder::with_retail_rom().ok("list --rom game.nes --format json");
    assert_eq!(lengths(&json), [101, 262 + 70, 66].map(Some));
}
