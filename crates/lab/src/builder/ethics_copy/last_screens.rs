//! The screens on which a run can end.

use affectarium_lab_model::endings::{End, Ending, endings};
use affectarium_study::controller::{Handover, Recall};
use affectarium_web::Rehearsal;

use super::sheet::{Sheet, sheet};

fn when_finished(handover: &Handover) -> &'static str {
    match handover {
        Handover::DownloadOnly => "Where no server takes the data.",
        Handover::Sending => "While the data is on its way.",
        Handover::Delivered => "Once the data has arrived.",
        Handover::Failing(_) => "If the data can't be delivered.",
    }
}

fn when_withdrawn(recall: Recall) -> &'static str {
    match recall {
        Recall::NeverSent => "If no data had been sent.",
        Recall::Erasing => "While the server is asked to erase the data.",
        Recall::Erased | Recall::Overwritten => "Once the server has erased the data.",
        Recall::Unreachable => "If the server can't be reached.",
        Recall::Beyond { certainly: true } => "If the data had arrived where only you can remove it.",
        Recall::Beyond { certainly: false } => "If the data may have arrived where only you can remove it.",
    }
}

pub fn sheets(rehearsal: &Rehearsal) -> Result<Vec<Sheet>, String> {
    let mut sheets = Vec::new();
    for Ending { end, controller } in endings(rehearsal.study(), &rehearsal.launch(0))? {
        let (title, note) = match &end {
            End::Finished(handover) => ("Last page", when_finished(handover)),
            End::Downloaded(handover) => ("Last page, after the download", when_finished(handover)),
            End::Declined => ("After declining", "Shown to someone who does not consent."),
            End::TurnedAway => ("After leaving", "Shown to someone whose device lacks what the study needs."),
            End::Withdrawn(recall) => ("After withdrawing", when_withdrawn(*recall)),
        };
        sheets.push(sheet(title, note, rehearsal.still(controller.clone())));
        if end == End::Declined {
            let note = "A button to withdraw is on every screen after consent. It asks this first.";
            sheets.push(sheet("Withdrawing", note, rehearsal.withdrawal(controller.clone())));
        }
    }
    Ok(sheets)
}
