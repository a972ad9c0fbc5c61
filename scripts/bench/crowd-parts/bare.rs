//! The least that a crowd's step could cost: pass or wait, three resources, and every number built in.

use std::arch::wasm32::*;

const BLOCKS: usize = 100_000 / 4;

/// The weights of health, reputation and rank, then joy, hope, distress and fear, then the choices.
static mut COLUMNS: [[v128; BLOCKS]; 8] = [[f32x4(0.0, 0.0, 0.0, 0.0); BLOCKS]; 8];

#[unsafe(no_mangle)]
extern "C" fn column(index: usize) -> *const [v128; BLOCKS] {
    (&raw const COLUMNS).cast::<[v128; BLOCKS]>().wrapping_add(index)
}

#[unsafe(no_mangle)]
extern "C" fn step(agents: usize) {
    // SAFETY: the module has one thread, and this is its only reference to the columns.
    let [health, reputation, rank, joy, hope, distress, fear, choices] = unsafe { &mut *&raw mut COLUMNS };
    let times = |values, factor| f32x4_mul(values, f32x4_splat(factor));
    for at in 0..BLOCKS.min(agents / 4) {
        let (gain, loss) = (times(rank[at], 0.5), f32x4_add(times(health[at], 0.05), times(reputation[at], 0.4)));
        let passes = f32x4_gt(gain, loss);
        joy[at] = times(joy[at], 0.5);
        distress[at] = times(distress[at], 0.5);
        hope[at] = f32x4_add(times(hope[at], 0.5), v128_and(times(gain, 0.95), passes));
        fear[at] = f32x4_add(times(fear[at], 0.5), v128_and(times(loss, 0.95), passes));
        choices[at] = v128_and(u32x4_splat(1), passes);
    }
}
