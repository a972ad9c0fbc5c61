//! The report as JSON. Its keys are a released format: add to them, and never change one.

use affectarium_stats as stats;
use serde_json::{Value, json};

use super::Report;
use crate::json::{effect, ends, merge, not_computed, object};
use crate::results::background::Correlation;
use crate::results::finding::Finding;
use crate::results::item::{Item, Pair};
use crate::results::planned::Primary;
use crate::results::{gomes, manipulation};
use crate::table::Cell;
use crate::{Rule, Switch};

pub(super) fn finding(finding: &Finding) -> Value {
    let outcome = match &finding.outcome {
        Ok(outcome) => outcome,
        Err(cause) => return not_computed(cause),
    };
    let mut out = outcome.json();
    if let Some(p) = outcome.exact_p() {
        out["p_exact"] = p.into();
    }
    merge(&mut out, "", effect(finding.naming().effect_key, outcome.effect()));
    merge(&mut out, "", outcome.assumptions_json());
    out
}

/// With the groups' names and sizes.
fn sized(of_groups: &Finding) -> Value {
    let mut out = finding(of_groups);
    out["sizes"] = object(of_groups.compared.iter().map(|group| (&group.name, json!(group.n))));
    out
}

fn correlation(Correlation { n, kendall }: Correlation) -> Value {
    let mut out = kendall.map_or_else(not_computed, |it| effect("tau_b", it.tau));
    kendall.into_iter().for_each(|it| out["p"] = it.p.into());
    out["n"] = n.into();
    out
}

fn descriptives(Cell { values, .. }: &Cell) -> Value {
    let mut out = json!({ "n": values.len() });
    if let Some((mean, median)) = stats::mean(values).ok().zip(stats::median(values).ok()) {
        merge(&mut out, "", json!({ "mean": mean, "median": median }));
    }
    let spread = stats::spread(values).map(|it| json!({ "sd": it.sd, "se": it.se, "ci": ends(it.interval) }));
    merge(&mut out, "", spread.unwrap_or_else(not_computed));
    out["shapiro"] =
        stats::shapiro_wilk(values).map_or_else(not_computed, |it| json!({ "w": it.w, "p": it.p }));
    out
}

fn pair(item: &Item, Pair { means, ranks }: &Pair) -> Value {
    let mut out = json!({});
    for (prefix, test) in [(String::new(), means), (format!("{}_", ranks.test.name()), ranks)] {
        merge(&mut out, &prefix, finding(test));
        test.p().into_iter().for_each(|p| out[format!("{prefix}p_bonferroni")] = item.bonferroni(p).into());
    }
    if item.factor().is_within() {
        out["n"] = means.compared[0].n.into();
    }
    out
}

impl Report {
    /// Every number, unrounded. A test that can't be computed has a `not_computed` key with the reason.
    pub fn to_json(&self) -> Value {
        let (sample, catalogue) = (&self.sample, &self.sample.catalogue);
        let plan = &catalogue.plan;
        let texts = catalogue.asked.iter().filter(|asked| asked.is_text()).map(|asked| {
            let answers = self.texts(asked).into_iter();
            let answers = answers
                .map(|(id, it)| json!({ "participant": id, "condition": it.condition, "text": it.value }));
            (&asked.question.id, answers.collect())
        });
        let correlations = self.background_correlations().into_iter();
        json!({
            "format": "affectarium-analysis",
            "version": 1,
            "notices": self.notices(),
            "simulated": sample.count(|it| it.person.simulated) > 0,
            "pilot": sample.count(|it| it.person.pilot) > 0,
            "exploratory": self.primary.is_empty() || !sample.departures().is_empty(),
            "study": catalogue.id,
            "design": if catalogue.within { "within" } else { "between" },
            "factors": object(catalogue.crossed.iter().map(|it| (&it.name, json!({ "kind": it.design, "levels": it.levels })))),
            "versions": sample.used,
            "other_versions": sample.unused,
            "plan": { "alpha": plan.alpha, "correction": plan.correction, "smallest_effect": plan.smallest_effect },
            "primary": self.primary.iter().map(|primary| self.primary_json(primary)).collect::<Value>(),
            "flow": self.flow_json(),
            "recognition": self.recognition_json(),
            "grouped_by": self.by.map(|index| &self.traits[index].id),
            "items": object(self.items.iter().map(|item| (item.id(), self.item_json(item)))),
            "scales": self.scales_json(),
            "preferences": self.preferences_json(),
            "marks": self.marks_json(),
            "rankings": self.rankings_json(),
            "correlations": object(correlations.map(|([a, b], it)| (format!("{a} vs {b}"), correlation(it)))),
            "manipulation": object(manipulation::check(sample).iter().map(|it| (&it.condition, manipulation_json(it)))),
            "expression": self.repertoire().to_json(&[]),
            "scripts_not_run": catalogue.scripted,
            "gomes": gomes::claims(sample, &self.items).iter().map(claim_json).collect::<Value>(),
            "published": self.published().map(|paper| json!({
                "citation": paper.citation,
                "n": paper.n,
                "means": paper.means().map(|it| json!({ "item": it.0, "condition": it.1, "mean": it.2, "se": it.3 })).collect::<Value>(),
                "departures": paper.departures,
            })),
            "free_text": object(texts),
            "files": { "duplicates": self.duplicates, "skipped": self.skipped, "notes": self.notes },
        })
    }

    fn primary_json(&self, primary: &Primary) -> Value {
        let mut out = json!({ "item": primary.planned.item, "test": primary.planned.kind() });
        if let Ok(finding) = &primary.finding {
            out["conditions"] = finding.compared.iter().map(|condition| &*condition.name).collect();
            finding.effect.iter().for_each(|effect| out["effect"] = effect.as_str().into());
        }
        merge(&mut out, "", primary.finding.as_ref().map_or_else(not_computed, finding));
        let alpha = self.sample.catalogue.plan.alpha;
        if let Some(p) = primary.p_corrected {
            merge(&mut out, "", json!({ "p_corrected": p, "significant": p < alpha }));
        }
        if let Some((it, p)) = primary.equivalence {
            out["equivalence"] = json!({
                "bound": it.bound, "t": it.t, "p": it.p, "ci": ends(it.interval), "p_corrected": p, "equivalent": p < alpha,
            });
        }
        out["apa"] = self.sentence(primary).into();
        out
    }

    fn item_json(&self, item: &Item) -> Value {
        let mut out = json!({
            "n": item.n,
            "missing": item.missing,
            "incomplete": item.is_incomplete,
            "conditions": object(item.ratings.cells.iter().map(|cell| (&cell.name, descriptives(cell)))),
            "pairs": object(item.pairs().iter().map(|it| (it.means.key(), pair(item, it)))),
        });
        for omnibus in item.omnibus() {
            out[omnibus.test.name()] = finding(&omnibus);
        }
        self.add_effects_json(item, &mut out);
        let order_effects = item.order_effects(&self.sample.analysed);
        out["order_effects"] = object(order_effects.iter().map(|(pair, finding)| (pair, sized(finding))));
        if let Some(by) = self.by.map(|index| &self.traits[index]) {
            let groups = |cell: &Cell| {
                let findings = by.compare(cell);
                let mut out = sized(&findings[0]);
                if findings.len() > 1 {
                    out["pairs"] = object(findings[1..].iter().map(|it| (it.key(), finding(it))));
                }
                by.correlate(cell).into_iter().for_each(|it| out["kendall"] = correlation(it));
                out
            };
            out["groups"] = object(item.ratings.cells.iter().map(|cell| (&cell.name, groups(cell))));
        }
        out
    }

    fn flow_json(&self) -> Value {
        let sample = &self.sample;
        let switch = |switch| match switch {
            Switch::Seconds(limit) => json!(limit),
            _ => json!(switch == Switch::On),
        };
        let rule = |&rule: &Rule| {
            let (planned, applied) = self.rule(rule);
            let excluded = self.excluded(Some(rule));
            (
                rule.name(),
                json!({ "planned": switch(planned), "applied": switch(applied), "can_apply": rule.can_apply(&sample.catalogue), "excluded": excluded }),
            )
        };
        let orders = sample.balance().into_iter().map(|(order, [started, finished, analysed])| {
            json!({ "order": order, "started": started, "finished": finished, "analysed": analysed })
        });
        let stimuli = sample.stimuli().into_iter().map(|(stimulus, counts)| {
            (stimulus, object(sample.catalogue.condition_ids().zip(counts.into_iter().map(Value::from))))
        });
        let failures = sample.failures().map(
            |(id, it)| json!({ "participant": id, "trial": it.trial, "condition": it.condition, "fault": it.fault }),
        );
        let excluded = sample.standings.iter().filter(|it| !it.counts);
        json!({
            "started": sample.standings.len(),
            "finished": sample.count(|it| it.person.has_finished()),
            "under_way": self.under_way(),
            "early_looks": self.early_looks(),
            "analysed": sample.analysed.len(),
            "left_out": { "simulated": sample.simulated_left_out, "pilot": sample.pilot_left_out, "withdrawn": self.withdrawn },
            "drop_outs": object(sample.drop_outs().into_iter().map(|(step, count)| (step, count.into()))),
            "orders": orders.collect::<Value>(),
            "stimuli": object(stimuli),
            "failed_trials": failures.collect::<Value>(),
            "rules": object(Rule::ALL.iter().map(rule)),
            "excluded": object(excluded.map(|it| (&it.id, sample.reasons(it).into()))),
            "departures": sample.departures(),
        })
    }
}

fn manipulation_json(check: &manipulation::Manipulation) -> Value {
    let seen = |it: &manipulation::Seen| {
        let numbers = [Some(it.time_on_screen), Some(it.weighted), it.passive, it.active, it.reported];
        let named = ["time_on_screen", "weighted", "passive", "active", "reported"].into_iter().zip(numbers);
        let known = named.filter_map(|(key, number)| Some((key, number?.into())));
        (it.face, object(known.chain(it.agreement.map(|it| ("agreement", correlation(it))))))
    };
    json!({ "n": check.n, "faces": object(check.seen.iter().map(seen)) })
}

fn claim_json(claim: &gomes::Claim) -> Value {
    json!({
        "more_believable": claim.first,
        "than": claim.second,
        "supported": claim.supported(),
        "requirements": claim.requirements(),
        "higher": claim.higher,
        "lower": claim.lower,
        "recognition": claim.recognition.map(|it| json!({ "right": it.right, "n": it.n, "chance": it.chance, "p": it.p })),
    })
}
