use faxsprite_engine::data::world::property;
use faxsprite_starter::{RoomProblem, data, legend, room_blocks};

const AIR: &str = "................\n";

fn room(last_row: &str) -> String {
    AIR.repeat(12) + last_row
}

#[test]
fn each_symbol_gives_a_block_of_its_property_and_is_in_the_manual() {
    let area = &data().areas[0];
    let manual = include_str!("../../../../docs/starter-pack.md").replace("\\|", "|");
    for symbol in legend() {
        let row = symbol.character.to_string().repeat(16) + "\n";
        let blocks = room_blocks(&row.repeat(13), area).unwrap();
        let is_right = |&block: &u8| area.properties[usize::from(block)] == symbol.property;
        assert!(blocks[..13 * 16].iter().all(is_right), "{symbol:?}");
        let entry =
            format!("| `{}` | {} | {}", symbol.character, symbol.property_name, symbol.name);
        assert!(manual.contains(&entry), "the manual lacks {entry}");
    }
}

#[test]
fn another_area_gives_its_commonest_block_of_each_property() {
    let mut area = data().areas.remove(0);
    area.name = "elsewhere".into();
    area.properties = [property::AIR; 256];
    area.properties[7..10].copy_from_slice(&[property::SOLID, property::SOLID, property::LADDER]);
    area.screens.truncate(1);
    area.screens[0].blocks = [3; 256];
    area.screens[0].blocks[..3].copy_from_slice(&[7, 8, 8]);

    let blocks = room_blocks(&room("#=H,............"), &area).unwrap();
    assert_eq!(blocks[12 * 16..][..5], [8, 8, 9, 3, 3]);
    let error = room_blocks(&room("##D............."), &area).unwrap_err();
    assert_eq!(error.to_string(), "row 13, column 3: this area has no door block");
}

#[test]
fn line_ends_indentation_and_a_mark_change_nothing() {
    let area = &data().areas[0];
    let clean = room("####HH####~~####");
    let expected = room_blocks(&clean, area).unwrap();
    for line_end in ["\r\n", "\r", " \n\t", "\n\n\u{A0}"] {
        let saved = format!("\u{FEFF}\n{}\n", clean.replace('\n', line_end));
        assert_eq!(room_blocks(&saved, area), Ok(expected), "{line_end:?}");
    }
}

#[test]
fn mistakes_give_their_place() {
    let area = &data().areas[0];
    let last = 12 * AIR.len();
    for (text, expected) in [
        (room("  ###é############"), (13, 4, last + 5, RoomProblem::UnknownSymbol('é'))),
        (room("#####"), (13, 6, last + 5, RoomProblem::Width(5))),
        (room(&"#".repeat(20)), (13, 17, last + 16, RoomProblem::Width(20))),
        (room(""), (13, 1, last - 1, RoomProblem::Height(12))),
        (AIR.repeat(15), (14, 1, 13 * AIR.len(), RoomProblem::Height(15))),
        (String::new(), (1, 1, 0, RoomProblem::Height(0))),
    ] {
        let error = room_blocks(&text, area).unwrap_err();
        assert_eq!((error.row, error.column, error.offset, error.problem), expected);
    }
}
