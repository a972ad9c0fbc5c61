//! Feelings in words.

use super::{Emotion, Feeling, SocialError, Society, Who};

/// What is said of each emotion. `{them}` is its object, and `{it}` the resource.
fn wording(feeling: &Feeling) -> &'static str {
    match (feeling.emotion, feeling.resource.is_some()) {
        (Emotion::Joy, _) => "is glad of a gain in {it}",
        (Emotion::Distress, _) => "is distressed at a loss of {it}",
        (Emotion::Hope, true) => "hopes for a gain in {it}",
        (Emotion::Hope, false) => "hopes for the next move of {them}, and is {sure} sure that it will help",
        (Emotion::Fear, true) => "fears a loss of {it}",
        (Emotion::Fear, false) => "fears the next move of {them}, and is {sure} sure that it will harm",
        (Emotion::Satisfaction, _) => "hoped for a gain in {it}, and it came",
        (Emotion::FearsConfirmed, _) => "feared a loss of {it}, and it came",
        (Emotion::Disappointment, _) => "is disappointed: the gain in {it} did not come",
        (Emotion::Relief, _) => "is relieved: the loss of {it} did not come",
        (Emotion::HappyFor, _) => "likes {them}, and is happy for their gain in {it}{minds}",
        (Emotion::Pity, _) => "likes {them}, and pities their loss of {it}{minds}",
        (Emotion::Resentment, _) => "dislikes {them}, and resents their gain in {it}{minds}",
        (Emotion::Gloating, _) => "dislikes {them}, and gloats over their loss of {it}{minds}",
        (Emotion::Pride, true) => "is proud of giving someone a gain in {it}{minds}",
        (Emotion::Pride, false) => "is proud of doing right",
        (Emotion::Shame, true) => "is ashamed of causing someone a loss of {it}{minds}",
        (Emotion::Shame, false) => "is ashamed of doing wrong",
        (Emotion::Admiration, true) => "admires {them} for giving someone a gain in {it}{minds}",
        (Emotion::Admiration, false) => "admires {them} for doing right",
        (Emotion::Reproach, true) => "reproaches {them} for causing someone a loss of {it}{minds}",
        (Emotion::Reproach, false) => "reproaches {them} for doing wrong",
        (Emotion::Gratification, _) => "is gratified at having done right, with a gain in {it}",
        (Emotion::Remorse, _) => "feels remorse at having done wrong, with a loss of {it}",
        (Emotion::Gratitude, _) => "is grateful to {them}, who is to thank for a gain in {it}",
        (Emotion::Anger, _) => "is angry with {them}, who is to blame for a loss of {it}",
        (Emotion::Love, _) => "is very fond of {them}, and has just met them",
        (Emotion::Hate, _) => "can't bear {them}, and has just met them",
    }
}

impl Society {
    /// Why someone has one of their feelings, in a sentence.
    pub fn explain(&self, who: Who, feeling: &Feeling) -> Result<String, SocialError> {
        let them = feeling.toward.map(|other| self.character(other)).transpose()?;
        let it = feeling.resource.map(|resource| self.resource_name(resource)).transpose()?;
        let sure = feeling.belief.map(|chance| format!("{}%", (100.0 * chance + 0.5) as u32));
        let minds = sure.as_ref().map(|sure| format!(", being {sure} sure that it matters to them"));
        let mut sentence = format!("{} ", self.character(who)?.name);
        // A name is never read for further brackets.
        for part in wording(feeling).split(['{', '}']) {
            sentence += match part {
                "them" => them.map(|them| them.name.as_str()),
                "it" => it,
                "sure" => sure.as_deref(),
                "minds" => minds.as_deref(),
                words => Some(words),
            }
            .unwrap_or_default();
        }
        Ok(sentence + ".")
    }

    pub(super) fn explain_mood(&self, who: Who) -> Result<String, SocialError> {
        let mood = if self.mood(who)?.pleasure > 0.0 { "good" } else { "bad" };
        Ok(format!("{} is in a {mood} mood, after all that has happened.", self.character(who)?.name))
    }
}
