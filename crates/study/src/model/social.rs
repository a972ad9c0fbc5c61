//! The social model, on any scene's events.

use affectarium_emotion::Affect;
use affectarium_emotion::social::{self, Effect, EventId, Settings, SocialError, Society, Who};
use affectarium_scenes::plot::{Character, Event};

use super::built_in::Feels;

/// Everyone whose face is shown sees all that happens.
pub(super) struct Social {
    society: Society,
    /// The id of each character, by their number.
    ids: Vec<String>,
    witnesses: Vec<Who>,
}

impl Social {
    pub fn new(settings: &Settings, characters: &[Character]) -> Result<Self, SocialError> {
        let ids = characters.iter().map(|character| character.id.clone()).collect();
        let mut social = Self { society: Society::new(settings.clone())?, ids, witnesses: Vec::new() };
        characters.iter().for_each(|character| _ = social.society.add(&character.name));
        for (character, who) in characters.iter().zip((0..).map(Who)) {
            social.witnesses.extend(character.shown.then_some(who));
            for (name, &weight) in &character.weights {
                let resource = social.society.resource(name);
                social.society.set_weight(who, resource, weight)?;
            }
            for (other, &liking) in &character.likes {
                social.who(other).map(|other| social.society.set_liking(who, other, liking)).transpose()?;
            }
        }
        Ok(social)
    }

    fn who(&self, id: &str) -> Option<Who> {
        self.ids.iter().position(|known| known == id).map(|at| Who(at as u32))
    }

    fn pass(&mut self, seconds: f64) {
        // It refuses only to go backwards.
        let _ = self.society.advance(seconds - self.society.seconds());
    }
}

impl Feels for Social {
    fn perceive(&mut self, event: &Event) {
        self.pass(event.seconds);
        let mut effects = Vec::new();
        for effect in &event.effects {
            let resource = self.society.resource(&effect.resource);
            let who = self.who(&effect.who);
            effects.extend(who.map(|who| Effect::prospect(who, resource, effect.change, effect.certainty)));
        }
        let mut told = social::Event::new(&effects).seen_by(&self.witnesses);
        [told.by, told.to] = [&event.by, &event.to].map(|id| self.who(id.as_ref()?));
        // A scene numbers its events as a society does.
        (told.settles, told.praise) = (event.settles.map(EventId), event.detail["praise"].as_f64());
        // Only a damaged log has an event that is refused, and its faces then fail to verify.
        let _ = self.society.tell(told);
    }

    fn feel(&mut self, id: &str, seconds: f64) -> Affect {
        self.pass(seconds);
        let Some(who) = self.who(id) else { return Affect::default() };
        let mut affect = self.society.affect(who).unwrap_or_default();
        let toward = self.society.strongest(who).ok().flatten().and_then(|feeling| feeling.toward);
        affect.toward = toward.map(|other| self.ids[other.0 as usize].clone());
        super::feeler::round(&mut affect);
        affect
    }
}
