mod acting;
mod added;
mod animations;
mod arena;
mod art;
mod bosses;
mod compatibility;
mod cycles;
mod dialogues;
mod editor;
mod extensions;
mod extraction;
mod fight;
mod indexes;
mod input;
mod linking;
mod made_up;
mod messages;
mod mistakes;
mod never_faults;
mod other_tools;
mod poses;
mod random;
mod retail;
mod sheets;
mod support;
mod tuning;
mod world;

#[test]
fn reference_is_up_to_date() {
    expect_test::expect_file!["../../../../docs/language.md"]
        .assert_eq(&faxsprite_script::reference());
}

#[test]
fn reference_example_is_sound() {
    let page = faxsprite_script::reference();
    let (_, example) = page.split_once("```basm").unwrap();
    assert_eq!(support::partial(example.split_once("```").unwrap().0).render(false), "");
}
