//! Numbers that `package/quick.js` and the engine both read and write, for the calls that a game makes at every frame.
//!
//! Each method that reads them is named `__…`, and answers false to whatever it can't take, having changed nothing.
//! The caller then makes the ordinary call, which says why. So the errors have one source.

use std::cell::{Cell, RefCell};

use affectarium_emotion::Unit;
use wasm_bindgen::prelude::*;

/// As in `quick.js`.
pub const LENGTH: usize = 1024;

thread_local! {
    static NUMBERS: [Cell<f64>; LENGTH] = const { [const { Cell::new(0.0) }; LENGTH] };
    /// The kinds and resources that have been given a number.
    static NAMES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Where the numbers are in the module's memory.
#[wasm_bindgen(js_name = slateAddress)]
pub fn address() -> usize {
    NUMBERS.with(|numbers| numbers.as_ptr() as usize)
}

/// The number by which a name is written on the slate.
#[wasm_bindgen(js_name = numberName)]
pub fn number_name(name: String) -> usize {
    NAMES.with_borrow_mut(|names| {
        names.push(name);
        names.len() - 1
    })
}

/// Reads the numbers in order.
pub struct Reader<'a>(std::slice::Iter<'a, Cell<f64>>);

impl Reader<'_> {
    pub fn number(&mut self) -> Option<f64> {
        // Adding zero turns −0 into 0, as the ordinary calls do.
        self.0.next().map(|cell| cell.get() + 0.0).filter(|number| number.is_finite())
    }

    pub fn unit(&mut self) -> Option<Unit> {
        Unit::new(self.number()?).ok()
    }

    pub fn whole(&mut self) -> Option<u32> {
        self.number().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.number()? == 1.0)
    }

    /// Something that may be left out, after a flag that says whether it is there.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.flag()? { read(self).map(Some) } else { Some(None) }
    }

    /// A list, after its length. It replaces what `list` held.
    pub fn list<T>(&mut self, list: &mut Vec<T>, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<()> {
        list.clear();
        for _ in 0..self.whole()? {
            list.push(read(self)?);
        }
        Some(())
    }

    pub fn name<T>(&mut self, take: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let at = self.whole()? as usize;
        NAMES.with_borrow(|names| take(names.get(at)?))
    }
}

pub fn read<T>(read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
    NUMBERS.with(|numbers| read(&mut Reader(numbers.iter())))
}

/// Writes an answer from the slate's start.
pub fn write(answer: impl IntoIterator<Item = f64>) {
    NUMBERS.with(|numbers| numbers.iter().zip(answer).for_each(|(cell, number)| cell.set(number)));
}
