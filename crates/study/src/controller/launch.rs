//! What a run takes from its link and its browser.

use std::collections::BTreeMap;

use affectarium_scenes::Seed;

use crate::check::Ready;
use crate::delivery::collector;
use crate::format::{Codes, Equipment, Recruiter, Study};
use crate::log::{Pilot, Size, run_id};
use crate::numeral::decimal;
use crate::{Bundle, Wording, best_language, sha256_hex};

const MAX_SPEED: f64 = 100.0;
/// The longest value of a link's parameter that is recorded.
const MAX_PARAMETER: usize = 500;

/// How a participant arrived.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launch {
    pub(super) id: String,
    pub(super) secret: String,
    pub(super) seed: Seed,
    /// The link's parameters.
    pub parameters: BTreeMap<String, String>,
    /// Whether `affectarium serve` serves the site.
    pub served: bool,
    /// Whether a program gives the answers.
    pub simulated: bool,
    /// The screen's size.
    pub screen: Size,
    /// The browser's languages, the best first.
    pub languages: Vec<String>,
    /// Whether the system asks for less animation.
    pub reduced_motion: bool,
    /// The window and the input devices.
    pub equipment: Equipment,
    /// Whether this visitor has withdrawn from the study before, and so has seen its debrief.
    pub after_withdrawal: bool,
}

impl Launch {
    /// The secret is a hash of all of `random`, and the id a hash of the secret, so a log says nothing of its secret.
    pub fn new(random: [u8; 48]) -> Self {
        let secret = sha256_hex(&random);
        Self {
            id: collector::id_of(&secret),
            seed: Seed(u64::from_le_bytes(std::array::from_fn(|index| random[16 + index]))),
            secret,
            parameters: BTreeMap::new(),
            served: false,
            simulated: false,
            screen: Size::default(),
            languages: Vec::new(),
            reduced_motion: false,
            equipment: Equipment::default(),
            after_withdrawal: false,
        }
    }

    /// A simulated participant, the same for the same seed.
    pub fn simulated(seed: Seed) -> Self {
        let mut random = seed.stream("launch");
        let random: [u8; 48] = std::array::from_fn(|_| random.below(256) as u8);
        Self { simulated: true, id: run_id(std::array::from_fn(|index| random[index])), ..Self::new(random) }
    }

    /// Whether the link has `name=1`.
    pub fn flag(&self, name: &str) -> bool {
        self.parameters.get(name).is_some_and(|value| value == "1" || value == "true")
    }

    /// The pilot settings. `speed` and `autoplay` act only with `pilot`.
    pub fn pilot(&self) -> Option<Pilot> {
        let read = |speed: &String| speed.starts_with(['i', 'I']).then_some(f64::INFINITY).or(decimal(speed));
        let speed = self.parameters.get("speed").and_then(read);
        let speed = speed.filter(|speed| *speed > 0.0).map_or(1.0, |speed| speed.clamp(0.1, MAX_SPEED));
        self.flag("pilot").then(|| Pilot { speed, autoplay: self.flag("autoplay") })
    }

    /// The offered language that the link asks for, or else the browser; failing both, the study's first.
    pub(super) fn wording(&self, bundle: &Bundle) -> Wording {
        // A pilot run may try a translation that is still unfinished.
        let asked = self.parameters.get("lang").filter(|_| self.flag("pilot"));
        if let Some(language) = bundle.study.languages.iter().find(|it| Some(&it.code) == asked) {
            return bundle.wording(&language.code);
        }
        let offered = bundle.offered_languages();
        let wanted = self.parameters.get("lang").into_iter().chain(&self.languages).map(String::as_str);
        let codes: Vec<&str> = offered.iter().map(Wording::code).collect();
        bundle.wording(best_language(&codes, &wanted.collect::<Vec<_>>()).unwrap_or_default())
    }

    /// Whether the participant has what the study requires. A bot needs nothing.
    pub(super) fn is_equipped(&self, study: &Study) -> bool {
        let bot = self.simulated || self.pilot().is_some_and(|pilot| pilot.autoplay);
        bot || study.requires.fits(&self.equipment)
    }

    /// The link's number, from 1.
    pub(super) fn number(&self) -> Option<u32> {
        self.parameters.get("n")?.trim().parse().ok().filter(|number| *number > 0)
    }

    /// Tells apart people who share a browser: a hash of the first recruiter id, or else of the link's number.
    pub fn identity(&self, study: &Study) -> Option<String> {
        let id = study.recruiter.parameters.first().and_then(|name| self.parameter(name));
        id.or(self.number().map(|number| number.to_string())).map(|id| sha256_hex(id.as_bytes()))
    }

    fn parameter(&self, name: &str) -> Option<String> {
        let alike =
            self.parameters.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        let value =
            self.parameters.get(name).into_iter().chain(alike).find(|value| Recruiter::is_id(value))?;
        Some(value.trim().chars().take(MAX_PARAMETER).collect())
    }

    /// The name of the recruiter's id, if the study records one and the link of a real run lacks it.
    pub fn missing_id<'a>(&self, study: &'a Study) -> Option<&'a str> {
        let name = study.recruiter.parameters.first().filter(|name| self.parameter(name).is_none())?;
        self.pilot().is_none().then_some(name)
    }

    /// The parameters that the study names, and no others.
    pub(super) fn recorded(&self, study: &Study) -> BTreeMap<String, String> {
        let (named, mut recorded) = (study.recruiter.parameters.iter(), BTreeMap::new());
        recorded.extend(named.filter_map(|name| Some((name.clone(), self.parameter(name)?))));
        recorded
    }

    pub(super) fn codes(&self, study: &Ready) -> Codes {
        if self.pilot().is_some() {
            return Codes::default();
        }
        let recorded = self.recorded(&study.bundle.study);
        let [completed, undelivered, declined, withdrawn, ineligible, screened_out] =
            study.codes.each().map(|(_, exit)| exit.filled(&recorded));
        Codes { completed, undelivered, declined, withdrawn, ineligible, screened_out }
    }
}
