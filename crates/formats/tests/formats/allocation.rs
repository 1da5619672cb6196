#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn frames_edges_views_and_snapshots_allocate_nothing() {
    let (scene, mut session) =
        crate::open("buttons = 'left 90, (b 2, left 9) x20'\nhero.weapon = 3");
    let (first_screen, before) = (session.screen(), ALLOCATIONS.get());
    let mut events = 0;
    for _ in 0..scene.recording.length() {
        let snapshot = session.snapshot();
        scene.recording.advance(&mut session).unwrap();
        events += session.events().len();
        std::hint::black_box((session.hero(), session.sprites().last()));
        session.restore(&snapshot);
        scene.recording.advance(&mut session).unwrap();
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(before > 0 && events > 0 && session.screen() != first_screen);
}
