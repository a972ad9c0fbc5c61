//! The two papers' results, beside ours.

use affectarium_stats as stats;
use affectarium_study::format::Paper;

use super::Report;
use crate::apa;
use crate::document::{Block, Section};

pub(crate) struct Published {
    pub citation: &'static str,
    pub n: u32,
    /// The item, the condition, the mean, and its standard error or else its variance.
    means: &'static [(&'static str, &'static str, f64, Dispersion)],
    result: &'static str,
    pub departures: &'static [&'static str],
}

#[derive(Clone, Copy)]
enum Dispersion {
    Se(f64),
    Variance(f64),
}
use Dispersion::{Se, Variance};

/// Table 3 of the paper.
const MANAVALAN: Published = Published {
    citation: "Manavalan, Bulitko and Spetch (2015)",
    n: 94,
    means: &[
        ("believable", "E", 4.87, Se(0.12)),
        ("believable", "C", 3.28, Se(0.14)),
        ("believable", "R", 4.09, Se(0.13)),
    ],
    result: "The paper found an effect of condition, F(2, 358) = 39.51, p < .001, ηp² = .181, with all three pairs differing after Bonferroni's correction.",
    departures: &[
        "The shipped cast is drawn. The paper used photographs of actors.",
        "A caption names each action. The paper describes none.",
        "An emotion below 0.02 shows as a neutral face, since one that only decays would never leave it. The paper has no such threshold.",
        "Every trial has a fresh line, and people take part in their own browser.",
        "The shipped study has an attention check among its background questions.",
        "A participant's two ratings of a condition are averaged first, so the error has 2(n − 1) degrees of freedom. The paper's 358 imply 180 rows from its 94 people, so its F and ηp² can't be compared with ours.",
        "Emotions decay at each of a round's four beats, and the head of the line is served once a round. The paper serves the head at every time step.",
        "The paper leaves open the rule for protesting, the order of turns and how often random faces change. Ours are in the models' documentation.",
        "A line with fewer than two attempts to pass is drawn again.",
        "Orders are balanced among finishers where a service allows it. The paper assigned them at random.",
    ],
};

/// Table 5.1 and Appendix A of the thesis.
const VIEIRA: Published = Published {
    citation: "Vieira (2021)",
    n: 27,
    means: &[
        ("thinking_feeling", "anticipatory", 4.89, Variance(3.41)),
        ("thinking_feeling", "reactive", 4.81, Variance(2.54)),
        ("world_influence", "anticipatory", 5.70, Variance(1.83)),
        ("world_influence", "reactive", 5.26, Variance(1.97)),
        ("predictable", "anticipatory", 5.44, Variance(1.95)),
        ("predictable", "reactive", 5.15, Variance(1.52)),
        ("happen_next", "anticipatory", 4.56, Variance(3.26)),
        ("happen_next", "reactive", 4.41, Variance(2.33)),
    ],
    result: "The thesis found no significant difference. Its Wilcoxon tests, in the table's order, gave p = .740, p = .059, p = .349 and p = .434.",
    departures: &[
        "The game is a new one for the browser, with its own map and a drawn portrait. The thesis's was made in Unity.",
        "The thesis learnt with Bayes Server, whose exact equation we could not confirm. Our network fades its experience, then adds the observation.",
        "The thesis leaves open the thresholds between faces, how long a face is held, and most of the reactive model. Ours are in the models' documentation.",
        "The shipped plan has Wilcoxon tests with Holm's correction, and equivalence tests. The thesis chose each test after a test of normality, and corrected none.",
        "The thesis removed 4 of its 31 people for misreading the expressions, and gives no exact rule. Ours excludes anyone who rates an expression's valence on the wrong side of 3.",
        "The shipped study has an attention check among its background questions.",
        "The input device is logged as well as asked about, and may be a touch screen.",
    ],
};

impl Published {
    /// Each item and condition, with its mean and standard error.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, &'static str, f64, f64)> {
        self.means.iter().map(|&(item, condition, mean, dispersion)| match dispersion {
            Se(se) => (item, condition, mean, se),
            Variance(variance) => (item, condition, mean, (variance / f64::from(self.n)).sqrt()),
        })
    }
}

impl Report {
    pub(crate) fn published(&self) -> Option<&'static Published> {
        self.sample.catalogue.plan.replicates.map(|paper| match paper {
            Paper::Manavalan2015 => &MANAVALAN,
            Paper::Vieira2021 => &VIEIRA,
        })
    }

    pub(super) fn published_section(&self) -> Option<Section> {
        let paper = self.published()?;
        let mut section = Section { folded: true, ..Section::new(format!("Beside {}", paper.citation)) };
        let row = |(id, condition, mean, se): (&str, &str, f64, f64)| {
            let cell =
                self.items.iter().find(|item| item.id() == id).and_then(|item| item.ratings.cell(condition));
            let values = cell.map_or(&[][..], |cell| &cell.values);
            let ours = [stats::mean(values), stats::spread(values).map(|it| it.se)]
                .map(|it| it.map_or("–".into(), apa::two));
            let theirs = [id.into(), condition.into(), apa::two(mean), apa::two(se), paper.n.to_string()];
            [&theirs[..], &ours, &[values.len().to_string()]].concat()
        };
        let ours = if self.sample.count(|it| it.person.simulated) > 0 { "Simulated M" } else { "Our M" };
        let head = ["Question", "Condition", "Published M", "SE", "n", ours, "SE", "n"];
        section.table("Published means beside ours", &head, paper.means().map(row));
        section.add(Block::Result, paper.result);
        section.add(Block::Heading, "Where our method departs");
        section.blocks.push(Block::List(paper.departures.iter().map(|&it| it.into()).collect()));
        Some(section)
    }
}
