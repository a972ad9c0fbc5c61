//! Unpacks LZMA, in which the participants' bundles are a quarter smaller than gzipped, and small even from a host
//! that compresses nothing. Browsers have no LZMA of their own, and a library's decoder would cost much of the gain.
#![no_std]

/// How many bits of the previous byte choose a literal's model. The packer must use this, and 0 for `lp` and `pb`.
pub const CONTEXT_BITS: u32 = 4;

/// Where each group of adaptive probabilities begins.
const IS_MATCH: usize = 0;
const IS_REPEAT: usize = 12;
const WHICH_REPEAT: [usize; 3] = [24, 36, 48];
const IS_LONG: usize = 60;
const SLOTS: usize = 72;
const MIDDLE_BITS: usize = SLOTS + 4 * 64;
const LOW_BITS: usize = MIDDLE_BITS + 128;
const LENGTHS: [usize; 2] = [LOW_BITS + 16, LOW_BITS + 16 + 288];
const LITERALS: usize = LENGTHS[1] + 288;
const PROBABILITIES: usize = LITERALS + (0x300 << CONTEXT_BITS);

struct Decoder<'a> {
    input: core::slice::Iter<'a, u8>,
    range: u32,
    code: u32,
    chances: [u16; PROBABILITIES.next_power_of_two()],
}

impl Decoder<'_> {
    fn refill(&mut self) {
        if self.range < 1 << 24 {
            self.range <<= 8;
            self.code = self.code << 8 | u32::from(self.input.next().copied().unwrap_or_default());
        }
    }

    fn bit(&mut self, model: usize) -> usize {
        self.refill();
        let chance = &mut self.chances[model % PROBABILITIES.next_power_of_two()];
        let bound = (self.range >> 11) * u32::from(*chance);
        if self.code < bound {
            (self.range, *chance) = (bound, *chance + ((2048 - *chance) >> 5));
            return 0;
        }
        (self.range, self.code, *chance) = (self.range - bound, self.code - bound, *chance - (*chance >> 5));
        1
    }

    /// A number of so many bits, the highest first.
    fn tree(&mut self, models: usize, bits: u32) -> usize {
        (0..bits).fold(1, |node, _| 2 * node + self.bit(models + node)) - (1 << bits)
    }

    /// The same, the lowest first.
    fn reversed(&mut self, models: usize, bits: u32) -> u32 {
        (self.tree(models, bits) as u32).reverse_bits() >> (32 - bits)
    }

    fn length(&mut self, models: usize) -> usize {
        2 + match self.bit(models) {
            0 => self.tree(models + 8, 3),
            _ if self.bit(models + 1) == 0 => 8 + self.tree(models + 16, 3),
            _ => 16 + self.tree(models + 32, 8),
        }
    }

    fn distance(&mut self, length: usize) -> u32 {
        let slot = self.tree(SLOTS + 64 * (length - 2).min(3), 6) as u32;
        let Some(bits @ 1..) = (slot / 2).checked_sub(1) else { return slot };
        let mut distance = (2 | slot & 1) << bits;
        if slot < 14 {
            return distance + self.reversed(MIDDLE_BITS + (distance - slot) as usize, bits);
        }
        for place in (4..bits).rev() {
            self.refill();
            self.range >>= 1;
            if self.code >= self.range {
                (self.code, distance) = (self.code - self.range, distance | 1 << place);
            }
        }
        distance | self.reversed(LOW_BITS, 4)
    }

    /// Straight after a match, the byte that would have carried it on is a guide for as long as its bits hold.
    fn literal(&mut self, previous: u8, mut guide: Option<u8>) -> u8 {
        let models = LITERALS + 0x300 * usize::from(previous >> (8 - CONTEXT_BITS));
        (0..8).rev().fold(1, |node, place| {
            let expected = guide.map(|byte| usize::from(byte >> place & 1));
            let bit = self.bit(models + expected.map_or(0, |bit| 0x100 * (bit + 1)) + node);
            guide = guide.filter(|_| expected == Some(bit));
            2 * node + bit
        }) as u8
    }
}

/// Fills `out` from a `.lzma` file. Damage gives `None` or wrong bytes, never a fault.
pub fn unpack(packed: &[u8], out: &mut [u8]) -> Option<()> {
    let (code, input) = packed.get(14..)?.split_first_chunk()?;
    let (code, chances) = (u32::from_be_bytes(*code), [1024; PROBABILITIES.next_power_of_two()]);
    let mut decoder = Decoder { input: input.iter(), range: u32::MAX, code, chances };
    let (mut at, mut state, mut recent) = (0, 0, [0_u32; 4]);
    let behind = |out: &[u8], at: usize, distance: u32| {
        out.get(at.checked_sub(distance as usize)?.checked_sub(1)?).copied()
    };
    while at < out.len() {
        let after_match = state >= 7;
        if decoder.bit(IS_MATCH + state) == 0 {
            let guide = behind(out, at, recent[0]).filter(|_| after_match);
            *out.get_mut(at)? = decoder.literal(behind(out, at, 0).unwrap_or_default(), guide);
            (at, state) = (at + 1, if state < 10 { state.saturating_sub(3) } else { state - 6 });
            continue;
        }
        let (length, next) = if decoder.bit(IS_REPEAT + state) == 0 {
            let length = decoder.length(LENGTHS[0]);
            recent = [decoder.distance(length), recent[0], recent[1], recent[2]];
            (length, if after_match { 10 } else { 7 })
        } else {
            let which = WHICH_REPEAT.iter().take_while(|&&models| decoder.bit(models + state) == 1).count();
            let [a, b, c, d] = recent;
            recent = *[recent, [b, a, c, d], [c, a, b, d], [d, a, b, c]].get(which)?;
            match which == 0 && decoder.bit(IS_LONG + state) == 0 {
                true => (1, if after_match { 11 } else { 9 }),
                false => (decoder.length(LENGTHS[1]), if after_match { 11 } else { 8 }),
            }
        };
        for _ in 0..length {
            *out.get_mut(at)? = behind(out, at, recent[0])?;
            at += 1;
        }
        state = next;
    }
    Some(())
}

#[cfg(all(target_arch = "wasm32", not(test)))]
#[expect(unsafe_code, reason = "bindings and an allocator would weigh five times the decoder")]
mod exported {
    /// # Safety
    /// The `packed + size` bytes from `start` must be memory that the caller has grown, and begin with the file.
    #[unsafe(no_mangle)]
    unsafe extern "C" fn unpack(start: *mut u8, packed: usize, size: usize) -> bool {
        let memory = unsafe { core::slice::from_raw_parts_mut(start, packed + size) };
        memory.split_at_mut_checked(packed).and_then(|(packed, out)| super::unpack(packed, out)).is_some()
    }

    #[panic_handler]
    fn trap(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
}
