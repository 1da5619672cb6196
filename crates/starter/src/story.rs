//! The pack's quest.

use crate::sheet::{Section, sheet};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Action, Condition, Dialogue, Story};

/// What its people give. It has no temple, so death is the end.
pub fn story() -> Story {
    let mut story = Story::default();
    for person in &sheet!("story.txt") {
        let number = usize::from(person.byte("number"));
        story.dialogues.resize(story.dialogues.len().max(number + 1), Dialogue::default());
        story.dialogues[number] = dialogue(person);
    }
    story
}

fn dialogue(person: &Section) -> Dialogue {
    let item = |name| {
        Thing::named(name).unwrap_or_else(|| person.fail(format!("no item is called {name}")))
    };
    let mut actions = vec![Action::Say(0)];
    for gift in person.all("gift") {
        let (gift, token) = gift.split_once(" for ").map_or((gift, None), |it| (it.0, Some(it.1)));
        let end = actions.len() + if token.is_some() { 4 } else { 2 };
        actions.push(Action::If(Condition::Has(item(gift)), end));
        if let Some(token) = token {
            actions.extend([Action::If(Condition::Has(item(token)), end - 1), Action::Jump(end)]);
        }
        actions.push(Action::Give(item(gift)));
    }
    Dialogue { actions }
}
