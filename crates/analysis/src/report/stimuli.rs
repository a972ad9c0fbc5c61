//! What participants chose in stories, and how well their clips played.

use std::collections::BTreeMap;

use affectarium_study::kinds::step::media::Viewing;

use crate::document::Section;
use crate::{Report, apa};

impl Report {
    pub(super) fn decisions_section(&self) -> Section {
        let conditions: Vec<&str> = self.sample.catalogue.condition_ids().collect();
        let mut counts = BTreeMap::<_, Vec<usize>>::new();
        for (occasion, decision) in self.sample.analysed.iter().flat_map(|person| &person.decisions) {
            let story = occasion.stimulus.as_ref().unwrap_or(&occasion.step);
            let row = counts.entry((story, decision.beat, decision.option, &decision.text)).or_default();
            row.resize(conditions.len(), 0);
            for (count, id) in row.iter_mut().zip(&conditions) {
                *count += usize::from(occasion.condition.as_deref() == Some(id));
            }
        }
        let rows = counts.into_iter().map(|((story, beat, _, text), counts)| {
            [story.clone(), beat.to_string(), text.clone()]
                .into_iter()
                .chain(counts.iter().map(usize::to_string))
                .collect()
        });
        let mut section = Section::exploratory("Choices in stories");
        let head = [&["Story", "Beat", "Choice"], &conditions[..]].concat();
        section.table("How often each was taken, in each condition", &head, rows);
        section
    }

    pub(super) fn clips_section(&self) -> Section {
        let mut clips = BTreeMap::<&str, Vec<&Viewing>>::new();
        for (_, viewing) in self.sample.analysed.iter().flat_map(|person| &person.viewings) {
            clips.entry(&viewing.file).or_default().push(viewing);
        }
        let rows = clips.into_iter().map(|(file, viewings)| {
            let lengths = viewings.iter().map(|viewing| viewing.seconds);
            let [least, most] =
                [f64::min, f64::max].map(|pick| lengths.clone().reduce(pick).unwrap_or_default());
            // Browsers differ a little. More than that means that the file was replaced.
            let length = [least, most].map(|seconds| apa::fixed(seconds, 1))
                [..1 + usize::from(most - least > 0.3)]
                .join(" to ");
            let stalled = viewings.iter().filter(|viewing| !viewing.stalls.is_empty()).count();
            let longest = viewings.iter().flat_map(|viewing| &viewing.stalls).map(|stall| stall.1).max();
            let longest = longest.map(|ms| apa::fixed(f64::from(ms) / 1000.0, 1)).unwrap_or_default();
            vec![file.into(), length, viewings.len().to_string(), stalled.to_string(), longest]
        });
        let mut section = Section { folded: true, ..Section::new("How the clips played") };
        let head = ["Clip", "Seconds", "Viewings", "With a stall", "Longest stall, in seconds"];
        section.table("Clips that were watched to their end", &head, rows);
        section
    }
}
