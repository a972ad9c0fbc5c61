//! A society as it is stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::character::Character;
use super::{Effect, EventId, SIGNED, Settings, SocialError, Society, UNIT, within};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Saved {
    version: u32,
    settings: Settings,
    seconds: f64,
    told: u32,
    resources: Vec<String>,
    characters: Vec<Character>,
    open: Vec<(EventId, Vec<Effect>)>,
}

impl From<Society> for Saved {
    fn from(Society { settings, seconds, told, resources, characters, open, .. }: Society) -> Self {
        Self { version: VERSION, settings, seconds, told, resources, characters, open: open.into() }
    }
}

impl TryFrom<Saved> for Society {
    type Error = SocialError;

    fn try_from(saved: Saved) -> Result<Self, SocialError> {
        let Saved { version, settings, seconds, told, resources, characters, open } = saved;
        if version != VERSION {
            return Err(SocialError::Version(version));
        }
        within("seconds", seconds, [0.0, f64::MAX])?;
        let society =
            Self { seconds, told, resources, characters, open: open.into(), ..Self::new(settings)? };
        let names: BTreeSet<&String> = society.resources.iter().collect();
        sound(names.len() == society.resources.len(), "a resource is listed twice")?;
        let ids = society.open.iter().map(|open| open.0.0).chain([told.saturating_add(1)]);
        sound(ids.is_sorted_by(|a, b| a < b), "its prospects are out of order")?;
        society.open.iter().flat_map(|open| &open.1).try_for_each(|effect| society.check(effect))?;
        society.characters.iter().try_for_each(|character| check(&society, character))?;
        Ok(society)
    }
}

fn sound(holds: bool, otherwise: &'static str) -> Result<(), SocialError> {
    if holds { Ok(()) } else { Err(SocialError::Damaged(otherwise)) }
}

fn check(society: &Society, character: &Character) -> Result<(), SocialError> {
    let Character { weights, relations, values, seconds, feelings, mood, saw, .. } = character;
    within("a character's seconds", *seconds, [0.0, society.seconds])?;
    sound(*saw <= society.told, "someone has seen an event that was not told")?;
    weights.iter().try_for_each(|&weight| within("a weight", weight, UNIT).map(drop))?;
    mood.sides().into_iter().try_for_each(|side| within("a mood", side, SIGNED).map(drop))?;
    let is_ordered = relations.is_sorted_by(|a, b| a.with < b.with) && values.is_sorted_by(|a, b| a.0 < b.0);
    sound(is_ordered, "someone's relations are out of order")?;
    for relation in relations {
        society.character(relation.with).and(within("a liking", relation.liking, SIGNED))?;
    }
    let conducts = relations.iter().flat_map(|relation| [relation.conduct.me, relation.conduct.another]);
    let mut beliefs = conducts.chain(values.iter().map(|value| value.1));
    sound(beliefs.all(|belief| belief.is_sound()), "a belief's chances don't add up")?;
    for feeling in feelings {
        within("an intensity", feeling.intensity, UNIT)?;
        feeling.toward.map(|other| society.character(other)).transpose()?;
        feeling.resource.map(|resource| society.resource_name(resource)).transpose()?;
    }
    Ok(())
}
