//! Giving out orders so that finishers, not starters, are balanced.

use std::collections::BTreeMap;

use affectarium_scenes::{Random, Seed};
use serde::{Deserialize, Serialize};

use crate::format::Study;
use crate::sha256_hex;

/// One run's hold on an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// The order's index.
    pub order: u32,
    /// When the run stops counting, in seconds since 1970; `None` once it is complete and counts for good.
    pub expires: Option<u64>,
}

/// The slots of one pool, by run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ledger(BTreeMap<String, Slot>);

impl Ledger {
    /// Empty, unless `text` is one.
    pub fn from_json(text: &str) -> Self {
        crate::check::json::from_text(text).unwrap_or_default()
    }

    /// What [`Ledger::from_json`] reads.
    pub fn to_json(&self) -> String {
        crate::written::text(self)
    }

    /// The order for `run`: the one that it already has, or else the least filled of `orders`, ties at random.
    pub fn choose(&self, run: &str, orders: u32, now: u64, random: &mut Random) -> u32 {
        if let Some(slot) = self.0.get(run) {
            return slot.order;
        }
        least_filled(vec![0; orders.max(1) as usize], self.0.values(), now, random)
    }

    pub(crate) fn into_slots(self) -> Vec<(String, Slot)> {
        self.0.into_iter().collect()
    }

    /// Records a run's slot, or with `None` frees it.
    pub fn set(&mut self, run: &str, slot: Option<Slot>) {
        match slot {
            Some(slot) => self.0.insert(run.to_owned(), slot),
            None => self.0.remove(run),
        };
    }
}

/// The order with the fewest runs, ties at random, once the `slots` that still count are added to `filled`.
pub(crate) fn least_filled<'a>(
    mut filled: Vec<u32>,
    slots: impl Iterator<Item = &'a Slot>,
    now: u64,
    random: &mut Random,
) -> u32 {
    for slot in slots.filter(|slot| slot.expires.is_none_or(|expires| expires > now)) {
        if let Some(count) = filled.get_mut(slot.order as usize) {
            *count = count.saturating_add(1);
        }
    }
    let least = filled.iter().min();
    let tied: Vec<u32> =
        (0..).zip(&filled).filter(|(_, count)| Some(*count) == least).map(|(order, _)| order).collect();
    tied[random.below(tied.len() as u32) as usize]
}

/// Names the runs that are balanced together. Correcting a study's texts keeps it; changing its orders does not.
pub fn pool(study: &Study) -> String {
    let orders: Vec<String> = study.orders().iter().map(|order| order.join(",")).collect();
    format!("{}-{}", study.id, &sha256_hex(orders.join(";").as_bytes())[..8])
}

/// The order of link `number`, from 1. Each block of as many links as there are orders holds every order once.
pub fn linked_order(study: &Study, number: u32) -> u32 {
    let orders = study.orders().len().max(1) as u32;
    let earlier = number.saturating_sub(1);
    block(&pool(study), orders, earlier / orders)[(earlier % orders) as usize]
}

/// The [`linked_order`] of links 1, 2, 3 and so on.
#[doc(hidden)]
pub fn linked_orders(study: &Study) -> impl Iterator<Item = u32> + use<> {
    let (pool, orders) = (pool(study), study.orders().len().max(1) as u32);
    (0..).flat_map(move |which| block(&pool, orders, which))
}

fn block(pool: &str, orders: u32, which: u32) -> Vec<u32> {
    let mut block: Vec<u32> = (0..orders).collect();
    Seed(u64::from(which)).stream(pool).shuffle(&mut block);
    block
}
