//! Both engines on the game's own data.

use crate::usa;
use faxsprite_cpu::Cpu;
use faxsprite_engine::Span;
use faxsprite_verify::{Agreement, Difference, Plan, verify};

fn run(edit: Option<(u16, u8)>, span: Span, threads: usize) -> Result<Agreement, Box<Difference>> {
    let mut tables = usa().tables();
    if let Some((address, byte)) = edit {
        tables.set_at(address, byte);
    }
    let rom = usa().with_tables(&tables);
    let (cpu, data) = (Cpu::new(&rom), rom.data());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| verify(&cpu, &data, Plan { span, spans: 6_025, seed: 7 }, &|_| {}))
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_engines_agree_alike_on_any_number_of_threads() {
    for span in [Span::SpritePass, Span::WholeFrame] {
        let [one, many] = [1, 5].map(|threads| run(None, span, threads).unwrap());
        assert!(one.events > 200);
        assert_eq!((one.events, one.faults), (many.events, many.faults));
        assert!(one.reached == many.reached);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_edited_constant_is_found_first_at_the_same_place_on_any_number_of_threads() {
    // The bit that marks the hero as knocked back after a touch.
    let [one, many] = [1, 5].map(|threads| run(Some((0x89EB, 0x06)), Span::SpritePass, threads));
    let [one, many] = [one, many].map(|result| result.err().expect("a difference").to_string());
    assert_eq!(one, many);
    assert!(one.contains("hero_status"), "{one}");
}
