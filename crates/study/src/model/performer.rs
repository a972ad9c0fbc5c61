//! Makes one scene's faces under one condition, while the scene plays or all at once. It does no I/O: a script's
//! requests are handed out, and its replies handed back.

use affectarium_scenes::plot::Moment;
use serde::{Deserialize, Serialize};

use super::{Engine, Feeler, Reply, Request, Shuffle};
use crate::log::{Cue, ModelFault, Performance};

/// See the module.
pub struct Performer {
    source: Feeler,
    shuffle: Option<Shuffle>,
    /// With a shuffle: its cues, and how many of the source's they were made from.
    shuffled: (Vec<Cue>, usize),
    /// How far the scene has been told.
    seconds: f64,
    /// Whether a request is out.
    asking: bool,
}

/// More of a performance, for the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// How many cues come before it.
    pub after: usize,
    /// Its cues, and how things stand after them.
    pub added: Performance,
}

impl Performance {
    /// Whether `part` followed on, and was taken.
    pub(crate) fn append(&mut self, Part { after, added }: &Part) -> bool {
        let follows = *after == self.cues.len() && !self.complete;
        if follows {
            self.cues.extend(added.cues.iter().cloned());
            self.fault = self.fault.take().or_else(|| added.fault.clone());
            self.complete = added.complete;
        }
        follows
    }
}

impl Performer {
    pub(crate) fn new(source: Feeler, shuffle: Option<Shuffle>) -> Self {
        Self { source, shuffle, shuffled: Default::default(), seconds: 0.0, asking: false }
    }

    /// One that has nothing left to do.
    pub fn given(cues: Vec<Cue>) -> Self {
        Self { seconds: f64::INFINITY, ..Self::new(Feeler::given(cues), None) }
    }

    /// The scene has gone on until `seconds`, through these moments. `own` are the cues of its own model meanwhile.
    pub fn tell(&mut self, moments: Vec<Moment>, own: Vec<Cue>, seconds: f64) {
        self.source.give(own);
        self.source.tell(moments);
        self.seconds = seconds;
        self.settle();
    }

    /// A rehearsal comes first, since an engine runs one script at a time.
    fn feeler(&mut self) -> &mut Feeler {
        match &mut self.shuffle {
            Some(Shuffle::Late { rehearsal, .. }) if rehearsal.waits_from().is_some() => rehearsal,
            _ => &mut self.source,
        }
    }

    fn rehearsal(&self) -> Option<&Feeler> {
        if let Some(Shuffle::Late { rehearsal, .. }) = &self.shuffle { Some(rehearsal) } else { None }
    }

    /// What to ask the script next, unless an answer is still out.
    pub fn request(&mut self) -> Option<Request> {
        let request = if self.asking { None } else { self.feeler().request() };
        self.asking |= request.is_some();
        request
    }

    /// The answer to the last request.
    pub fn reply(&mut self, reply: Reply) {
        self.asking = false;
        self.feeler().reply(reply);
        self.settle();
    }

    fn is_rehearsing(&self) -> bool {
        self.rehearsal().is_some_and(|rehearsal| rehearsal.waits_from().is_some())
    }

    /// Whether all that it has been told is answered.
    pub fn is_idle(&self) -> bool {
        !self.is_rehearsing() && self.source.waits_from().is_none()
    }

    fn settle(&mut self) {
        let is_due = match &self.shuffle {
            Some(Shuffle::Rounds(_)) => self.is_idle(),
            _ => !self.is_rehearsing(),
        };
        if let Some(shuffle) = self.shuffle.as_ref().filter(|_| is_due) {
            let (shown, used) = &mut self.shuffled;
            shuffle.extend(shown, &self.source.cues, std::mem::replace(used, self.source.cues.len()));
        }
    }

    /// The cues so far. The list only ever grows at its end.
    pub fn cues(&self) -> &[Cue] {
        let cues = if self.shuffle.is_some() { &self.shuffled.0 } else { &self.source.cues };
        &cues[..cues.partition_point(|cue| cue.seconds <= self.seconds)]
    }

    /// Why the model stopped, if it did.
    pub fn fault(&self) -> Option<&ModelFault> {
        self.rehearsal().and_then(|rehearsal| rehearsal.fault.as_ref()).or(self.source.fault.as_ref())
    }

    /// The cues from the one at `after` until `seconds`. `is_over` says that the scene will be told no further.
    pub fn part(&self, after: usize, seconds: f64, is_over: bool) -> Part {
        let cues = self.cues().iter().skip(after).take_while(|cue| cue.seconds <= seconds).cloned().collect();
        Part {
            after,
            added: Performance { cues, fault: self.fault().cloned(), complete: is_over && self.is_idle() },
        }
    }

    /// All of it, for a scene that has been told to its end.
    pub async fn perform(mut self, engine: &mut impl Engine) -> Performance {
        while let Some(request) = self.request() {
            self.reply(engine.call(&request).await);
        }
        self.part(0, f64::INFINITY, true).added
    }

    /// The same, where no script may be run. A script's performance is then marked as failed.
    pub fn perform_alone(mut self) -> Performance {
        while self.request().is_some() {
            self.reply(Reply::not_run());
        }
        self.part(0, f64::INFINITY, true).added
    }
}
