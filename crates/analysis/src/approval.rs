//! The recruiter's ids to approve, and the reasons to look at the others first. Nobody is rejected here.

use std::collections::BTreeSet;

use crate::export::{file, sheet::Builder};
use crate::{ExportFile, Report, Rule, Switch};

/// The rules that are about taking part in good faith. What someone answered is no reason not to pay.
const RULES: [Rule; 4] = [Rule::Incomplete, Rule::Attention, Rule::TooFast, Rule::ScreenedOut];

pub(crate) struct Claim {
    pub run: String,
    pub recruiter_id: Option<String>,
    pub doubts: Vec<String>,
}

/// A decision for each run of a real participant.
pub struct Approvals(Vec<Claim>);

/// The id comes from a link that anyone can edit. In a pasted list, a separator in it would approve someone else.
fn is_plain(id: &str) -> bool {
    id.starts_with(char::is_alphanumeric) && id.chars().all(|it| it.is_alphanumeric() || "-_.@".contains(it))
}

impl Approvals {
    pub(crate) fn new(claims: impl Iterator<Item = Claim>) -> Self {
        let (mut claims, mut approved) = (Vec::from_iter(claims), BTreeSet::new());
        claims.sort_by_key(|claim| !claim.doubts.is_empty());
        for claim in &mut claims {
            let doubt = match &claim.recruiter_id {
                None => "has no recruiter id",
                Some(id) if !is_plain(id) => "has an id with characters that no recruiter gives",
                Some(id) if approved.contains(id) => "has the id of another run, which is approved",
                Some(id) => {
                    approved.extend(claim.doubts.is_empty().then(|| id.clone()));
                    continue;
                }
            };
            claim.doubts.push(doubt.into());
        }
        claims.sort_by_key(|claim| !claim.doubts.is_empty());
        Self(claims)
    }

    /// Whether any run has a recruiter's id.
    pub fn has_ids(&self) -> bool {
        self.0.iter().any(|claim| claim.recruiter_id.is_some())
    }

    /// The ids to approve, one on each line, to paste into a recruiter's form.
    pub fn list(&self) -> ExportFile {
        let approved = self.0.iter().filter(|claim| claim.doubts.is_empty()).flat_map(|it| &it.recruiter_id);
        file("approve.txt", approved.flat_map(|id| [id, "\n"]).collect::<String>())
    }

    /// Every run, with its decision and the reasons.
    pub fn table(&self) -> ExportFile {
        let mut table = Builder::new("approvals", &self.0);
        table.add("recruiter_id", "", |claim| claim.recruiter_id.clone());
        table.add("decision", "", |claim| if claim.doubts.is_empty() { "approve" } else { "review" });
        table.add("reason", "", |claim| claim.doubts.join("; "));
        table.add("participant", "", |claim| claim.run.clone());
        file("approvals.csv", table.sheet.to_csv(true))
    }
}

impl Report {
    /// Whom to pay, among the runs of this report.
    pub fn approvals(&self) -> Approvals {
        let real = self.standings().iter().filter(|it| !it.person.simulated && !it.person.pilot);
        Approvals::new(real.map(|standing| {
            let counts = |rule: &Rule| {
                RULES.contains(rule) && (*rule == Rule::Incomplete || self.rule(*rule).1 != Switch::Off)
            };
            let doubts =
                standing.breaches.iter().filter(|(rule, _)| counts(rule)).map(|(_, how)| how.clone());
            let name = self.sample.catalogue.recruiter_id.as_ref();
            let recruiter_id = name.and_then(|name| standing.person.recruiter.get(name)).cloned();
            Claim { run: standing.id.clone(), recruiter_id, doubts: doubts.collect() }
        }))
    }
}
