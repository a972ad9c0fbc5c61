//! A story as a scene: people before a backdrop, and the line that is being read. `www/css/story.css` lays it out.

use std::collections::BTreeMap;

use affectarium_face::{CastFile, Pose};
use affectarium_scenes::story::{Beat, Role, Telling, Told};
use affectarium_study::Wording;
use affectarium_study::model::Timeline;
use yew::prelude::*;

use super::easing::ease;
use super::portrait::{Cued, FACE_CHANGE_MS, Portrait};
use super::ui::{self, element, say, tagged};
use crate::browser::device::prefers_reduced_motion;

/// How long a head takes to turn.
const TURN_MS: f64 = 450.0;
/// A choice's button takes about as much room as this many letters.
const LETTERS_A_BUTTON: usize = 70;

/// A story with its people cast, ready to be drawn at any moment.
pub struct StoryStage {
    /// What happens.
    pub telling: Telling,
    portraits: Vec<Portrait>,
    backdrop: String,
    shows_resources: bool,
    portrait_px: Option<u32>,
}

/// Who a character looks at during a beat: whoever speaks, or in narration whomever it befalls.
fn looked_at(telling: &Telling, told: &Told, me: usize) -> Option<usize> {
    let (story, beat) = (&telling.story, &telling.story.beats[told.beat]);
    let befallen = beat.effects.first().map(|effect| effect.who.as_str());
    let [by, to] = [beat.by.as_deref().or(befallen), beat.to.as_deref()].map(|id| story.role(id));
    if by == Some(me) { to } else { by }
}

impl StoryStage {
    /// `images` has the preloaded address of each photograph and backdrop, by its path.
    pub fn new(
        telling: Telling,
        cast: &CastFile,
        images: &BTreeMap<String, String>,
        shows_resources: bool,
    ) -> Self {
        let portrait =
            |role: &Role| Portrait::of(cast.people.iter().find(|it| it.name == role.person), images);
        let portraits = telling.story.characters.iter().map(portrait).collect();
        let backdrop = telling.story.backdrop.as_ref().and_then(|path| images.get(path)).cloned();
        Self {
            telling,
            portraits,
            backdrop: backdrop.unwrap_or_default(),
            shows_resources,
            portrait_px: None,
        }
    }

    /// With a limit on the portraits' width.
    pub fn no_wider_than(self, portrait_px: Option<u32>) -> Self {
        Self { portrait_px, ..self }
    }

    /// One moment. `choices` goes beneath the line, and `corner` over the backdrop.
    pub fn view(
        &self,
        timeline: &Timeline,
        time_ms: f64,
        wording: &Wording,
        [choices, corner]: [Html; 2],
    ) -> Html {
        let (story, begun) = (&self.telling.story, self.telling.begun(time_ms));
        let beat = begun.checked_sub(1).map(|latest| &story.beats[self.telling.told[latest].beat]);
        let people = (0..self.portraits.len()).map(|me| self.person(me, beat, timeline, time_ms, wording));
        let bars = story.characters.iter().map(|role| self.resources(role).len()).max().unwrap_or_default();
        let size = |beat: &&Beat| {
            let letters = wording.translate(&beat.does).len() + wording.translate(&beat.says).len();
            letters + LETTERS_A_BUTTON * (beat.choices.len() + usize::from(!beat.does.is_empty()))
        };
        // The largest line is always there unseen, so that the box never changes its size, nor the faces theirs.
        let largest = story.beats.iter().max_by_key(size);
        let buttons = largest
            .iter()
            .flat_map(|beat| &beat.choices)
            .map(|it| say("span", "button", wording.translate(&it.text)));
        let room =
            [self.line(largest, wording), element("div", "story-choices", &buttons.collect::<Vec<_>>())];
        let now = html! { <div key={begun} class="story-line">{ self.line(beat, wording) }</div> };
        let words = [
            element("div", "story-room", &room),
            element("div", "", &[tagged("div", &[("aria-live", "polite")], &[now]), choices]),
        ];
        let parts = [
            ui::when(
                !self.backdrop.is_empty(),
                html! { <img class="story-backdrop" src={self.backdrop.clone()} alt="" /> },
            ),
            element("div", "story-set", &[element("div", "story-cast", &people.collect::<Vec<_>>())]),
            element("div", "story-box", &words),
            corner,
        ];
        let widest = self.portrait_px.map(|px| format!(";--widest:{px}px")).unwrap_or_default();
        let style = format!("--people:{};--bars:{bars}{widest}", self.portraits.len());
        let (class, label) = (
            if self.portraits.len() > 2 { "story story-group" } else { "story" },
            wording.say("story.scene"),
        );
        // It is the stimulus, so translators are asked to leave its words as the study has them.
        tagged(
            "div",
            &[
                ("class", class),
                ("style", &style),
                ("role", "group"),
                ("aria-label", label),
                ("translate", "no"),
            ],
            &parts,
        )
    }

    fn line(&self, beat: Option<&Beat>, wording: &Wording) -> Html {
        let (Some(beat), story) = (beat, &self.telling.story) else { return Html::default() };
        let speaker = story.role(beat.by.as_deref()).filter(|_| !beat.says.is_empty());
        let text = |class, text: &str| ui::when(!text.is_empty(), say("p", class, wording.translate(text)));
        ui::group(&[
            text("story-speaker", speaker.map_or("", |at| story.characters[at].name())),
            text("story-narration", &beat.does),
            text(if speaker.is_some() { "story-speech" } else { "story-narration" }, &beat.says),
        ])
    }

    /// From −1, to the viewer's left, to 1.
    fn turn(&self, me: usize, time_ms: f64, calm: bool) -> f64 {
        let toward = |told: &Told| {
            looked_at(&self.telling, told, me).map_or(0.0, |other| f64::from(other.cmp(&me) as i8))
        };
        let Some((latest, before)) = self.telling.told[..self.telling.begun(time_ms)].split_last() else {
            return 0.0;
        };
        let turned = if calm { 1.0 } else { ease(time_ms - f64::from(latest.start_ms), 0.0, TURN_MS) };
        (1.0 - turned) * before.last().map_or(0.0, toward) + turned * toward(latest)
    }

    fn person(
        &self,
        me: usize,
        beat: Option<&Beat>,
        timeline: &Timeline,
        time_ms: f64,
        wording: &Wording,
    ) -> Html {
        let (role, calm) = (&self.telling.story.characters[me], prefers_reduced_motion());
        let (cued, turn) =
            (Cued::at(timeline, &role.id, time_ms, FACE_CHANGE_MS), self.turn(me, time_ms, calm));
        let pose = || -> Pose {
            let pose = cued.pose(calm).turned(turn);
            if calm { pose } else { pose.with_idle_until(time_ms, me as u32, self.telling.end_ms().into()) }
        };
        let face = self.portraits[me].view(&pose, &|person| cued.shares(person));
        let mut plate = vec![say("b", "", wording.translate(role.name()))];
        plate.extend(
            self.resources(role).into_iter().map(|resource| self.bar(role, resource, time_ms, wording)),
        );
        let parts = [
            tagged("div", &[("class", "story-portrait"), ("data-face", "story")], &[face]),
            element("div", "story-plate", &plate),
        ];
        let acts = beat.is_some_and(|beat| beat.by.as_ref() == Some(&role.id));
        let class = if acts { "story-person story-acting" } else { "story-person" };
        tagged("div", &[("class", class), ("style", &format!("--place:{};--turn:{turn:.2}", me + 1))], &parts)
    }

    fn resources(&self, role: &Role) -> Vec<&str> {
        if self.shows_resources { self.telling.story.resources_of(role) } else { Vec::new() }
    }

    fn bar(&self, role: &Role, resource: &str, time_ms: f64, wording: &Wording) -> Html {
        let past = self.telling.told.iter().take_while(|told| f64::from(told.event_ms) <= time_ms);
        let effects = past.flat_map(|told| &self.telling.story.beats[told.beat].effects);
        let own = effects.filter(|it| it.who == role.id && it.resource == resource && it.certainty == 1.0);
        let level = role.has.get(resource).unwrap_or(&0.5) + own.map(|effect| effect.change).sum::<f64>();
        let (name, percent) = (wording.translate(resource), format!("{:.0}", 100.0 * level.clamp(0.0, 1.0)));
        let style = format!("--level:{percent}%");
        let attributes =
            [("role", "meter"), ("aria-label", name), ("aria-valuenow", &percent), ("style", &style)];
        tagged("div", &attributes, &[say("span", "", name), element("i", "", &[])])
    }
}
