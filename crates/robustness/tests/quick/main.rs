//! A few seconds of each fuzz target, the same on every run.

mod mutation;

use faxsprite_robustness::*;
use mutation::inputs;

fn survives(target: &Target, mutants: usize, run: impl Fn(&[u8]) + std::panic::RefUnwindSafe) {
    for input in inputs(target, mutants) {
        let outcome = std::panic::catch_unwind(|| run(&input));
        assert!(outcome.is_ok(), "{} fails on b\"{}\"", target.name, input.escape_ascii());
    }
}

#[test]
fn rom() {
    survives(&rom::TARGET, 300, rom::run);
}

#[test]
fn hack() {
    survives(&hack::TARGET, 10, hack::run);
}

#[test]
fn annex() {
    survives(&annex::TARGET, 60, annex::run);
}

#[test]
fn story() {
    survives(&story::TARGET, 400, story::run);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn real_rom() {
    let image = rom::Image::from_environment().expect("FAXANADU_ROM is not set");
    survives(&rom::TARGET, 60, |input| rom::run_on(&image, input));
    survives(&hack::TARGET, 20, |input| hack::run_on(&image, input));
}

#[test]
fn script() {
    survives(&script::TARGET, 400, script::run);
}

#[test]
fn enemy() {
    survives(&enemy::TARGET, 40, enemy::run);
}

#[test]
fn archive() {
    survives(&archive::TARGET, 100, archive::run);
}

#[test]
fn ips() {
    survives(&ips::TARGET, 1500, ips::run);
}

#[test]
fn movie() {
    survives(&movie::TARGET, 200, movie::run);
}

#[test]
fn bps() {
    survives(&bps::TARGET, 300, bps::run);
}

#[test]
fn scene() {
    survives(&scene::TARGET, 600, scene::run);
}

#[test]
fn engine() {
    survives(&engine::TARGET, 400, engine::run);
}
