//! Getting a run its order of conditions.

use super::{Effect, Run};
use crate::delivery::Route;
use crate::delivery::collector::OrderRequest;
use crate::format::Assigner;
use crate::log::{Assignment, Fallback};
use crate::{balance, sha256_hex};

impl Run {
    /// Who should decide.
    fn assigner(&self) -> Assigner {
        match (self.log.as_run.study.assignment.method, &self.state.key.route) {
            (Assigner::Links, _) => Assigner::Links,
            // A pilot run takes no slot.
            _ if self.log.pilot.is_some() => Assigner::Random,
            (Assigner::Auto, Route::Collector { .. }) => Assigner::Collector,
            (Assigner::Auto, _) => Assigner::Random,
            (method, _) => method,
        }
    }

    /// Tells apart those who gave each answer to the question that stratifies.
    fn stratum(&self) -> String {
        let Some(question) = &self.log.as_run.study.assignment.stratify_by else { return String::new() };
        let mut answers = self.log.steps.iter().rev().flat_map(|step| &step.answers);
        let answer = answers.find(|answer| answer.question == *question).and_then(|it| it.value.as_ref());
        format!("-{}", &sha256_hex(crate::written::text(&answer).as_bytes())[..8])
    }

    /// Apart from people's, so that a simulation can't unbalance them.
    fn pool(&self) -> String {
        balance::pool(&self.log.as_run.study)
            + &self.stratum()
            + if self.log.simulated { "-simulated" } else { "" }
    }

    /// What a service needs to know to give out, or keep, this run's slot.
    pub fn order_request(&self) -> OrderRequest {
        let study = &self.log.as_run.study;
        OrderRequest {
            pool: self.pool(),
            orders: study.orders().len() as u32,
            slot_minutes: study.assignment.slot_minutes,
        }
    }

    pub(super) fn seek_order(&mut self) {
        match (self.assigner(), self.state.link) {
            (Assigner::Random, _) => self.assigned(Ok(self.chance())),
            (Assigner::Links, Some(link)) => {
                self.assigned(Ok(balance::linked_order(&self.log.as_run.study, link)))
            }
            (Assigner::Links, None) => self.assigned(Err("the link has no number".into())),
            _ if self.state.key.route == Route::Download => {
                self.assigned(Err("the site has no collector".into()))
            }
            _ => self.effects.push(Effect::Assign(self.order_request())),
        }
    }

    fn chance(&self) -> u32 {
        self.log.seed.stream("order").below(self.log.as_run.study.orders().len() as u32)
    }

    pub(super) fn assigned(&mut self, given: Result<u32, String>) {
        if !self.awaits_order() {
            return;
        }
        let (orders, asked) = (self.log.as_run.study.orders(), self.assigner());
        let given = given.and_then(|index| match (index as usize) < orders.len() {
            true => Ok(index),
            false => {
                Err(format!("it gave the number {index}, but the orders run from 0 to {}", orders.len() - 1))
            }
        });
        let (index, method, fallback) = match given {
            Ok(index) => (index, asked, None),
            Err(reason) => (self.chance(), Assigner::Random, Some(Fallback { from: asked, reason })),
        };
        let link = self.state.link.filter(|_| method == Assigner::Links);
        let order = orders[index as usize].clone();
        self.log.assignment = Some(Assignment { order, index, method, link, fallback, pool: self.pool() });
        self.advance();
    }
}
