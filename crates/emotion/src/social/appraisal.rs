//! What one witness makes of one event.

use super::character::Character;
use super::{Effect, Emotion, Event, EventId, Feeling, Resource, Settings, Who};

/// A compound emotion lies this share of the way from the strongest feeling of its event to full strength.
const COMPOUND_LEAD: f64 = 0.4;
/// A prospect has come true if at least this share of it has.
const CAME_TRUE_FROM: f64 = 0.5;
/// One's own acts are judged more mildly than those from which one gains or suffers.
const OWN_ACT_SHARE: f64 = 0.7;
/// How strong love or hate is at the greatest liking or dislike.
const MEETING: f64 = 0.5;
/// To see someone again sooner than this is not to meet them.
const APART_SECONDS: f64 = 120.0;
/// How strong hope or fear is of a move that is sure to help or harm.
const EXPECTING: f64 = 0.7;

/// Desirabilities added up, with the resource that counts most.
#[derive(Clone, Copy, Default)]
struct Stake {
    sum: f64,
    most: f64,
    resource: Option<Resource>,
}

impl Stake {
    fn add(&mut self, desirability: f64, resource: Resource) {
        self.sum += desirability;
        if desirability.abs() > self.most {
            (self.most, self.resource) = (desirability.abs(), Some(resource));
        }
    }
}

/// Gains and losses, apart.
#[derive(Clone, Copy, Default)]
struct Sides {
    gain: Stake,
    loss: Stake,
}

impl Sides {
    fn add(&mut self, desirability: f64, resource: Resource) {
        if desirability > 0.0 { &mut self.gain } else { &mut self.loss }.add(desirability, resource);
    }

    fn net(self) -> Stake {
        let sum = self.gain.sum + self.loss.sum;
        Stake { sum, ..if sum > 0.0 { self.gain } else { self.loss } }
    }
}

/// An event as every witness meets it.
pub(super) struct Occasion<'a> {
    pub event: Event<'a>,
    pub id: EventId,
    pub seconds: f64,
    /// The prospects that it settles.
    pub settled: &'a [Effect],
    /// For each of its effects, whether the person affected is seen to mind.
    pub minded: &'a [bool],
    pub settings: &'a Settings,
}

pub(super) struct Witness<'a> {
    occasion: &'a Occasion<'a>,
    me: Who,
    character: &'a mut Character,
    /// The strongest feeling that the event has caused so far.
    strongest: f64,
}

fn either(value: f64, good: Emotion, bad: Emotion) -> Emotion {
    if value > 0.0 { good } else { bad }
}

impl<'a> Witness<'a> {
    pub fn see(occasion: &'a Occasion<'a>, me: Who, character: &'a mut Character) {
        character.catch_up(occasion.seconds, occasion.settings);
        let mut witness = Self { occasion, me, character, strongest: 0.0 };
        witness.meeting();
        let outcome = witness.own_outcome();
        witness.prospects();
        let (done_to_others, belief) = witness.fortunes_of_others();
        if let Some(actor) = occasion.event.by {
            witness.act(actor, outcome, done_to_others, belief);
            witness.next_move(actor, outcome.sum, done_to_others.sum);
        }
    }

    fn feel(&mut self, emotion: Emotion, intensity: f64, toward: Option<Who>, cause: Cause) {
        let Cause { resource, belief } = cause;
        let feeling = Feeling { emotion, intensity, toward, event: self.occasion.id, resource, belief };
        self.character.feel(feeling, self.occasion.settings);
        self.strongest = self.strongest.max(intensity);
    }

    fn strength(&self, desirability: f64) -> f64 {
        self.occasion.settings.strength(desirability)
    }

    /// Whoever else has a part in the event, as this witness sees it.
    fn other(&self) -> Option<Who> {
        let Event { by, to, .. } = self.occasion.event;
        if by == Some(self.me) { to } else { by }.filter(|&other| other != self.me)
    }

    /// The witness's own effects among these, each by its weight and by `share`.
    fn own(&self, effects: &[Effect], share: impl Fn(&Effect) -> f64) -> Sides {
        let mut sides = Sides::default();
        for effect in effects.iter().filter(|effect| effect.who == self.me) {
            sides
                .add(self.character.weight(effect.resource) * effect.change * share(effect), effect.resource);
        }
        sides
    }

    fn meeting(&mut self) {
        let Some(other) = self.other() else { return };
        let Occasion { seconds, settings, .. } = *self.occasion;
        let relation = self.character.relation_mut(other);
        let is_meeting = relation.met.replace(seconds).is_none_or(|met| seconds - met >= APART_SECONDS);
        let liking = relation.liking;
        if is_meeting && liking.abs() >= settings.strong_liking.get() {
            let emotion = either(liking, Emotion::Love, Emotion::Hate);
            self.feel(emotion, MEETING * liking.abs(), Some(other), Cause::default());
        }
    }

    /// Joy or distress, and what becomes of the hopes and fears that the event settles.
    fn own_outcome(&mut self) -> Stake {
        let Occasion { event, settled, .. } = *self.occasion;
        let came = self.own(event.effects, |effect| effect.is_outcome().into());
        let net = came.net();
        self.feel(either(net.sum, Emotion::Joy, Emotion::Distress), self.strength(net.sum), None, net.into());
        let Some(earlier) = event.settles.filter(|_| settled.iter().any(|it| it.who == self.me)) else {
            return net;
        };
        self.character.stop_waiting(earlier, self.other());
        let awaited = self.own(settled, |_| 1.0);
        for (awaited, came, [confirmed, spared]) in [
            (awaited.gain, came.gain, [Emotion::Satisfaction, Emotion::Disappointment]),
            (awaited.loss, came.loss, [Emotion::FearsConfirmed, Emotion::Relief]),
        ] {
            let (whole, part) = (awaited.sum.abs(), came.sum.abs().min(awaited.sum.abs()));
            let (emotion, size) =
                if part >= CAME_TRUE_FROM * whole { (confirmed, part) } else { (spared, whole - part) };
            self.feel(emotion, self.strength(size), None, awaited.into());
        }
        net
    }

    fn prospects(&mut self) {
        let chance = |effect: &Effect| if effect.is_outcome() { 0.0 } else { effect.certainty };
        let Sides { gain, loss } = self.own(self.occasion.event.effects, chance);
        for (emotion, stake) in [(Emotion::Hope, gain), (Emotion::Fear, loss)] {
            self.feel(emotion, self.strength(stake.sum), self.other(), stake.into());
        }
    }

    /// Feels for each other person by what they are believed to mind about, and then learns from how they take it.
    /// Returns what the act seems to do to those who are neither the witness nor the actor, and the belief behind that.
    fn fortunes_of_others(&mut self) -> (Stake, Option<f64>) {
        let Occasion { event, minded, settings, .. } = *self.occasion;
        let me = self.me;
        let outcomes = || event.effects.iter().enumerate().filter(|(_, it)| it.is_outcome() && it.who != me);
        let (mut done, mut behind) = (Sides::default(), None);
        for (first, &Effect { who, .. }) in outcomes() {
            let theirs = || outcomes().filter(|(_, effect)| effect.who == who);
            if theirs().next().is_some_and(|(at, _)| at != first) {
                continue;
            }
            let mut sides = Sides::default();
            for (_, effect) in theirs() {
                let minds = self.character.value(who, effect.resource, settings).chance();
                sides.add(minds * effect.change, effect.resource);
            }
            let Stake { sum, resource: Some(resource), .. } = sides.net() else { continue };
            let belief = Some(self.character.value(who, resource, settings).chance());
            let liking = self.character.relation(who).liking;
            let emotion = match liking > 0.0 {
                true => either(sum, Emotion::HappyFor, Emotion::Pity),
                false => either(sum, Emotion::Resentment, Emotion::Gloating),
            };
            let cause = Cause { resource: Some(resource), belief };
            self.feel(emotion, liking.abs() * self.strength(sum), Some(who), cause);
            if event.by != Some(who) {
                done.add(sum, resource);
                behind = belief;
            }
        }
        for (at, effect) in outcomes().filter(|(_, effect)| effect.change != 0.0) {
            self.character.value_mut(effect.who, effect.resource, settings).learn(minded[at], 1.0, settings);
        }
        (done.net(), behind)
    }

    /// Praise or blame, and the compound that it makes with the witness's own outcome.
    fn act(&mut self, actor: Who, outcome: Stake, done_to_others: Stake, belief: Option<f64>) {
        use Emotion::{Admiration, Anger, Gratification, Gratitude, Pride, Remorse, Reproach, Shame};
        let Occasion { event, settings, .. } = *self.occasion;
        let is_own = actor == self.me;
        let (done, share) = match (is_own, outcome.sum != 0.0) {
            (true, _) => (done_to_others.sum, OWN_ACT_SHARE),
            // What is done to oneself is judged before what is done to anyone else.
            (false, true) => (outcome.sum, 1.0),
            (false, false) => (done_to_others.sum, settings.bystander_share.get()),
        };
        let praise = event.praise.unwrap_or_else(|| self.strength(done).copysign(done));
        let (plain, compound, toward) = match is_own {
            true => (either(praise, Pride, Shame), either(praise, Gratification, Remorse), None),
            false => (either(praise, Admiration, Reproach), either(praise, Gratitude, Anger), Some(actor)),
        };
        let is_mine = !is_own && outcome.sum != 0.0;
        let cause = match event.praise {
            Some(_) => Cause::default(),
            None if is_mine => outcome.into(),
            None => Cause { belief, ..done_to_others.into() },
        };
        self.feel(plain, share * praise.abs(), toward, cause);
        if praise * outcome.sum > 0.0 {
            let intensity = self.strongest + COMPOUND_LEAD * (1.0 - self.strongest);
            self.feel(compound, intensity, toward, outcome.into());
            if !is_own {
                let liking = &mut self.character.relation_mut(actor).liking;
                *liking += settings.liking_rate.get() * intensity * (praise.signum() - *liking);
            }
        }
    }

    /// Learns how the actor treats people. Whoever they turn to then hopes for more of the same, or fears it.
    fn next_move(&mut self, actor: Who, done_to_me: f64, done_to_others: f64) {
        let Occasion { event, settings, .. } = *self.occasion;
        if actor == self.me {
            return;
        }
        let conduct = &mut self.character.relation_mut(actor).conduct;
        for (done, was_me) in [(done_to_me, true), (done_to_others, false)] {
            if done != 0.0 {
                conduct.learn(done > 0.0, was_me, settings);
            }
        }
        let helps = conduct.me.chance();
        let (emotion, chance) = (either(helps - 0.5, Emotion::Hope, Emotion::Fear), helps.max(1.0 - helps));
        let is_promised = event.effects.iter().any(|effect| effect.who == self.me && !effect.is_outcome());
        if (event.to == Some(self.me) || done_to_me != 0.0)
            && !is_promised
            && chance >= settings.expects_from.get()
        {
            // What has just happened comes first.
            let share = if done_to_me == 0.0 { 1.0 } else { self.strongest };
            let cause = Cause { resource: None, belief: Some(chance) };
            self.feel(emotion, share * EXPECTING * (2.0 * chance - 1.0), Some(actor), cause);
        }
    }
}

/// See [`Feeling`].
#[derive(Clone, Copy, Default)]
struct Cause {
    resource: Option<Resource>,
    belief: Option<f64>,
}

impl From<Stake> for Cause {
    fn from(stake: Stake) -> Self {
        Self { resource: stake.resource, belief: None }
    }
}
