//! Participants, as the collector meets them.

use std::fs;
use std::path::Path;

use affectarium_study::delivery::collector::{self, OrderRequest};
use affectarium_study::delivery::{Failure, Route, RunKey};
use affectarium_study::log::{Log, run_id};

use crate::support::{Server, finished, study};

pub const ALONE: &[&str] = &["--collect-only"];

pub struct Person {
    pub key: RunKey,
    pub log: Log,
}

/// People with complete logs of order 0.
pub fn people<const N: usize>() -> [Person; N] {
    let mut log = finished(&study("line"), 1);
    log.assignment.as_mut().unwrap().index = 0;
    let template =
        Person { key: RunKey { id: String::new(), secret: String::new(), route: Route::Download }, log };
    std::array::from_fn(|index| template.numbered(index))
}

fn unreachable(error: ureq::Error) -> Failure {
    Failure::Passing(error.to_string())
}

impl Person {
    pub fn numbered(&self, index: usize) -> Self {
        let mut log = self.log.clone();
        log.id = run_id(std::array::from_fn(|place| (index >> (5 * (place % 4))) as u8));
        Self {
            key: RunKey {
                id: log.id.clone(),
                secret: format!("a secret of person {index}"),
                route: Route::Download,
            },
            log,
        }
    }

    pub fn upload(&self, server: &Server) -> Result<(), Failure> {
        let request = collector::upload("", &self.key, self.log.to_json());
        collector::read_upload(&request, self.log.revision, &server.try_call(&request).map_err(unreachable)?)
    }

    pub fn order(&self, server: &Server, orders: u32) -> u32 {
        let wanted =
            OrderRequest { pool: self.log.assignment.clone().unwrap().pool, orders, slot_minutes: 30 };
        collector::read_order(&server.try_call(&collector::order("", &self.key, &wanted)).unwrap()).unwrap()
    }

    pub fn erase(&self, server: &Server) -> Result<(), Failure> {
        collector::read_erase(&server.try_call(&collector::erase("", &self.key)).unwrap())
    }

    pub fn stored(&self, data: &Path) -> Option<String> {
        fs::read_to_string(data.join(format!("{}.json", self.log.id))).ok()
    }
}

pub fn get(server: &Server, path: &str, bearer: &str) -> (u16, String) {
    let response = server.send("GET", path, &[("Authorization", &format!("Bearer {bearer}"))], b"").unwrap();
    (response.status().as_u16(), response.into_body())
}
