//! Checks the mixed engine against the 6502 engine.

use crate::case::Added;
use crate::{Agreement, Case, Difference, Outcome, Plan, run_cases};
use faxsprite_cpu::{Mixed, Unwatched};
use faxsprite_engine::ram::{Byte, RAM_SIZE};
use faxsprite_engine::{Engine, GameData, Ram};

/// As [`verify`](crate::verify), for a hack. All of RAM but the working memory is compared, and
/// the cartridge's RAM too. Each engine goes on from its own working memory, as it would in play.
pub fn verify_mixed(
    mixed: &Mixed,
    data: &GameData,
    plan: Plan,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Agreement, Box<Difference>> {
    let working: Vec<Byte> = mixed.working_memory().collect();
    // The engine is planned for the code that the ROM has, so no case adds any.
    run_cases(&mixed.cpu, data, plan, Added::No, progress, &|case, length, unwatched| {
        run_case(mixed.clone(), &working, case, length, unwatched)
    })
}

fn run_case(
    mut mixed: Mixed,
    working: &[Byte],
    mut case: Case<'_>,
    length: u64,
    unwatched: &Unwatched,
) -> Result<Agreement, Box<Difference>> {
    let with_working_memory = |ram: &Ram, of: &Ram| {
        let mut ram = ram.clone();
        working.iter().for_each(|&byte| ram[byte] = of[byte]);
        ram
    };
    // A stepped frame would run wholly on the 6502, and so test nothing.
    case.mode.stepping = false;
    let (mut cpu, mut last, mut agreement) =
        (mixed.cpu.clone(), case.ram.clone(), Agreement::default());
    for index in 0..length {
        case.prepare();
        let original = Outcome::of(&case.ram, |ram, log| {
            let instruments = agreement.instruments(unwatched);
            cpu.run_with(instruments, case.mode, &case.data, ram, log)
        });
        let before = with_working_memory(&case.ram, &last);
        let ours = Outcome::of(&before, |ram, log| mixed.run(case.mode, &case.data, ram, log));
        let compared = with_working_memory(&ours.ram, &original.ram);
        let in_cartridge = cpu.cartridge != mixed.cpu.cartridge;
        if in_cartridge
            || (&compared, &ours.log, ours.fault) != (&original.ram, &original.log, original.fault)
        {
            let bytes =
                (0..RAM_SIZE as u16).map(Byte).filter(|&byte| compared[byte] != original.ram[byte]);
            let difference = Difference::new(&case, index, bytes.collect(), ours, original);
            return Err(Box::new(Difference { engine: "auto", in_cartridge, ..difference }));
        }
        last = ours.ram;
        agreement.go_on(&mut case, original);
    }
    Ok(agreement)
}
