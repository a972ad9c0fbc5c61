//! Everyone in a world, and the calls that a game makes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::appraisal::{Occasion, Witness};
use super::character::Character;
use super::saved::Saved;
use super::theory::{self, SHOWS_FROM};
use super::{
    Effect, Event, EventId, Feeling, Mood, Resource, SECONDS, SIGNED, Settings, SocialError, UNIT, Who,
    within,
};
use crate::Affect;
use crate::acore::MAX_CHANGE;
use crate::network::{MAX_NODES, Network};

/// Of more events than this whose prospects are still open, the oldest is forgotten.
pub const MAX_OPEN_PROSPECTS: usize = 100_000;

/// Characters, what they feel, and what they think of each other.
///
/// Saved with serde, it goes on exactly where it was. (`serde_json` needs its `float_roundtrip` feature for that.)
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Society {
    pub(super) settings: Settings,
    pub(super) seconds: f64,
    /// How many events have been told.
    pub(super) told: u32,
    pub(super) resources: Vec<String>,
    pub(super) characters: Vec<Character>,
    /// The prospects of each event that has not been settled, the oldest first.
    pub(super) open: VecDeque<(EventId, Vec<Effect>)>,
    /// Kept between events, so that one allocates nothing.
    pub(super) minded: Vec<bool>,
}

impl Society {
    /// One with nobody in it.
    pub fn new(settings: Settings) -> Result<Self, SocialError> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The resource of this name, which is added if it is new.
    pub fn resource(&mut self, name: &str) -> Resource {
        let at = self.resources.iter().position(|known| known == name).unwrap_or_else(|| {
            self.resources.push(name.into());
            self.resources.len() - 1
        });
        Resource(at as u32)
    }

    /// The name of each resource, by its number.
    pub fn resources(&self) -> &[String] {
        &self.resources
    }

    /// Adds someone calm, who cares about nothing and knows nobody. Explanations use the name.
    pub fn add(&mut self, name: &str) -> Who {
        self.characters.push(Character { name: name.into(), seconds: self.seconds, ..Character::default() });
        Who(self.characters.len() as u32 - 1)
    }

    /// The name of each character, by their number.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.characters.iter().map(|character| character.name.as_str())
    }

    pub(super) fn character(&self, who: Who) -> Result<&Character, SocialError> {
        self.characters.get(who.0 as usize).ok_or(SocialError::Character(who.0))
    }

    pub(super) fn resource_name(&self, resource: Resource) -> Result<&str, SocialError> {
        self.resources.get(resource.0 as usize).map(String::as_str).ok_or(SocialError::Resource(resource.0))
    }

    /// How much a resource matters to someone, from 0 to 1.
    pub fn set_weight(&mut self, who: Who, resource: Resource, weight: f64) -> Result<(), SocialError> {
        self.character(who).and(self.resource_name(resource)).and(within("a weight", weight, UNIT))?;
        let (weights, at) = (&mut self.characters[who.0 as usize].weights, resource.0 as usize);
        weights.resize(weights.len().max(at + 1), 0.0);
        weights[at] = weight;
        Ok(())
    }

    /// How `who` feels about `other`, from −1 to 1. It is 0 for a stranger, and gratitude and anger change it.
    pub fn liking(&self, who: Who, other: Who) -> Result<f64, SocialError> {
        self.character(other).and(self.character(who)).map(|character| character.relation(other).liking)
    }

    /// Sets that.
    pub fn set_liking(&mut self, who: Who, other: Who, liking: f64) -> Result<(), SocialError> {
        self.liking(who, other).and(within("a liking", liking, SIGNED))?;
        if who == other {
            return Err(SocialError::Oneself);
        }
        self.characters[who.0 as usize].relation_mut(other).liking = liking;
        Ok(())
    }

    /// How much time has passed.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Lets time pass for everyone. It costs the same however many they are.
    pub fn advance(&mut self, seconds: f64) -> Result<(), SocialError> {
        self.seconds += within("seconds", seconds, SECONDS)?;
        Ok(())
    }

    pub(super) fn check(&self, effect: &Effect) -> Result<(), SocialError> {
        self.character(effect.who).and(self.resource_name(effect.resource))?;
        within("a change", effect.change, [-MAX_CHANGE, MAX_CHANGE])?;
        within("a certainty", effect.certainty, UNIT).map(drop)
    }

    /// Everyone who sees an event appraises it, and learns from it. Returns its number, by which a later one can
    /// settle it. To settle one twice is to tell a plain outcome.
    pub fn tell(&mut self, event: Event) -> Result<EventId, SocialError> {
        let named = || event.by.iter().chain(&event.to).chain(event.witnesses).copied();
        named().try_for_each(|who| self.character(who).map(drop))?;
        event.effects.iter().try_for_each(|effect| self.check(effect))?;
        event.praise.map(|praise| within("praise", praise, SIGNED)).transpose()?;
        if let Some(EventId(earlier)) = event.settles.filter(|it| !(1..=self.told).contains(&it.0)) {
            return Err(SocialError::Unsettleable(earlier));
        }
        self.told = self.told.checked_add(1).ok_or(SocialError::Exhausted)?;
        let id = EventId(self.told);
        let settled = event.settles.and_then(|earlier| self.close(earlier)).unwrap_or_default();
        self.keep_open(id, event.effects);

        let Self { characters, minded, settings, .. } = self;
        let minds = |it: &Effect| characters[it.who.0 as usize].weight(it.resource) >= SHOWS_FROM;
        minded.extend(event.effects.iter().map(minds));
        let occasion = Occasion { event, id, seconds: self.seconds, settled: &settled, minded, settings };
        for who in named().chain(event.effects.iter().chain(&settled).map(|effect| effect.who)) {
            let character = &mut characters[who.0 as usize];
            if std::mem::replace(&mut character.saw, id.0) != id.0 {
                Witness::see(&occasion, who, character);
            }
        }
        minded.clear();
        Ok(id)
    }

    fn close(&mut self, event: EventId) -> Option<Vec<Effect>> {
        let at = self.open.binary_search_by_key(&event, |open| open.0).ok()?;
        self.open.remove(at).map(|(_, prospects)| prospects)
    }

    fn keep_open(&mut self, id: EventId, effects: &[Effect]) {
        let prospects: Vec<Effect> = effects.iter().filter(|effect| !effect.is_outcome()).copied().collect();
        if !prospects.is_empty() {
            self.open.push_back((id, prospects));
            self.open.drain(..self.open.len().saturating_sub(MAX_OPEN_PROSPECTS));
        }
    }

    /// What someone feels now, the strongest first.
    pub fn feelings(&self, who: Who) -> Result<Vec<Feeling>, SocialError> {
        let mut feelings: Vec<Feeling> = Vec::new();
        for feeling in self.lasting(who)? {
            feelings.insert(feelings.partition_point(|it| it.intensity >= feeling.intensity), feeling);
        }
        Ok(feelings)
    }

    /// The first of those, which leads the face.
    pub fn strongest(&self, who: Who) -> Result<Option<Feeling>, SocialError> {
        Ok(self.lasting(who)?.reduce(|best, next| if next.intensity > best.intensity { next } else { best }))
    }

    fn lasting(&self, who: Who) -> Result<impl Iterator<Item = Feeling>, SocialError> {
        let character = self.character(who)?;
        let fade = character.fader(self.seconds, &self.settings);
        Ok(character.feelings.iter().copied().filter_map(move |mut it| fade(&mut it).then_some(it)))
    }

    /// Someone's mood now.
    pub fn mood(&self, who: Who) -> Result<Mood, SocialError> {
        Ok(self.character(who)?.mood_at(self.seconds, &self.settings))
    }

    /// What someone's face shows. The strongest feeling leads, and names its object and its reason. Those with other
    /// faces stay in the background, and the mood shows as far as it is stronger than any.
    pub fn affect(&self, who: Who) -> Result<Affect, SocialError> {
        let (feelings, mood) = (self.feelings(who)?, self.mood(who)?);
        let (lead, mut affect) = (feelings.first(), Affect::default());
        for feeling in feelings.iter().rev() {
            let leads = lead.is_some_and(|lead| lead.emotion.face() == feeling.emotion.face());
            let share = if leads { 1.0 } else { self.settings.background_share.get() };
            affect.emotions.insert(feeling.emotion.name().into(), share * feeling.intensity);
        }
        if let Some(lead) = lead {
            affect.toward = lead.toward.map(|other| self.characters[other.0 as usize].name.clone());
            affect.why = Some(self.explain(who, lead)?);
        }
        let (felt, strength) = (lead.map_or(0.0, |lead| lead.intensity), mood.pleasure.abs());
        if strength > felt.max(0.05) {
            let shown = mood.scaled(1.0 - felt / strength);
            (affect.valence, affect.arousal) = (Some(shown.pleasure), Some(shown.arousal));
            if felt < strength / 2.0 {
                affect.why = Some(self.explain_mood(who)?);
            }
        }
        Ok(affect)
    }

    /// All that `who` believes of `other`, as a network. It has `conduct` (`helps` or `harms`) given `target` (`me` or
    /// `another`), and for each resource, up to the limit of a network's size, `minds NAME` (`yes` or `no`).
    pub fn theory(&self, who: Who, other: Who) -> Result<Network, SocialError> {
        let character = self.character(other).and(self.character(who))?;
        let belief = |at| character.value(other, Resource(at), &self.settings);
        let resources = self.resources.iter().zip(0..).take(MAX_NODES - 2);
        let minds: Vec<_> = resources.map(|(name, at)| (name.as_str(), belief(at))).collect();
        Ok(theory::network(character.relation(other).conduct, &minds, &self.settings))
    }
}
