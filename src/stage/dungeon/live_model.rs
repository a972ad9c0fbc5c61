//! A model that watches a game as it is played, and never holds it up.

use affectarium_scenes::dungeon::{DungeonChunk, DungeonSetup, Game, TICKS_PER_SECOND, Teller};
use affectarium_study::format::Condition;
use affectarium_study::kinds::step::dungeon::mind_cues;
use affectarium_study::model::{Part, Performer, Reply, Request, Take, Timeline};

/// Gives the hero's faces in place of his mind.
pub struct LiveModel {
    performer: Performer,
    teller: Teller,
    pub(super) timeline: Timeline,
    /// How many cues the log has, and whether it has them all.
    logged: (usize, bool),
    /// How far the game is saved. Cues go no further, since after a crash the game goes on from there.
    saved_seconds: f64,
    is_over: bool,
}

fn seconds(tick: u32) -> f64 {
    f64::from(tick) / f64::from(TICKS_PER_SECOND)
}

impl LiveModel {
    /// For the game of `take`, unless the hero's own mind gives its faces. A script is told again what it has missed.
    pub fn new(take: &Take, condition: &Condition, setup: &DungeonSetup) -> Result<Option<Self>, String> {
        let Some(logged) = &take.record.performance else { return Ok(None) };
        let performer = match logged.fault {
            Some(_) => Performer::given(logged.cues.clone()),
            None => take.performer(condition)?,
        };
        let game = take.record.dungeon.clone().unwrap_or_default();
        let mut teller = Teller::new(&setup.map, &setup.settings.tuning);
        teller.plot(&game);
        Ok(Some(Self {
            timeline: Timeline::new(performer.cues(), &take.staging.bundle.study.emotions),
            performer,
            teller,
            logged: (logged.cues.len(), logged.complete),
            saved_seconds: game.duration_seconds(),
            is_over: game.ending.is_some(),
        }))
    }

    /// Takes in the tick that the game has just played.
    pub(super) fn follow(&mut self, game: &Game) {
        let moments = self.teller.tell(game.tick(), game.events().iter().copied());
        self.performer.tell(moments, Vec::new(), seconds(game.tick()));
        self.timeline.catch_up(self.performer.cues());
    }

    pub(super) fn saved(&mut self, DungeonChunk { after_tick, added }: &DungeonChunk) {
        (self.saved_seconds, self.is_over) = (added.duration_seconds(), added.ending.is_some());
        self.performer.tell(Vec::new(), mind_cues(added, *after_tick), self.saved_seconds);
    }

    pub(super) fn request(&mut self) -> Option<Request> {
        self.performer.request()
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        self.performer.reply(reply);
        self.timeline.catch_up(self.performer.cues());
    }

    /// What the log lacks, if anything.
    pub(super) fn part(&mut self) -> Option<Part> {
        let part = self.performer.part(self.logged.0, self.saved_seconds, self.is_over);
        let is_news = !self.logged.1 && (part.added.complete || !part.added.cues.is_empty());
        self.logged = (self.logged.0 + part.added.cues.len(), self.logged.1 || part.added.complete);
        is_news.then_some(part)
    }

    /// Whether the log has all its faces.
    pub(super) fn is_done(&self) -> bool {
        self.logged.1
    }
}
