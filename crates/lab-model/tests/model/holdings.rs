use std::io::Cursor;
use std::rc::Rc;

use affectarium_analysis::{Intake, Options, Piece, Report, Role, Rule, Switch, unpack};
use affectarium_lab_model::holdings::{Change, Choice, Correction, Holdings, Load, Place};
use affectarium_study::log::Log;
use serde_json::Value;

use crate::support::simulation;

type Lab = Holdings<()>;

/// Logs that pass for people's. Each study's have ids of their own.
fn people(name: &str, count: u32) -> Vec<Log> {
    let simulation = simulation(name);
    let first = name.len() as u32 * 100;
    let person = |index| {
        let mut log = simulation.participant(index).unwrap();
        log.simulated = false;
        log
    };
    (first..first + count).map(person).collect()
}

fn in_folder(folder: &str, logs: &[Log]) -> Vec<(String, String)> {
    logs.iter().map(|log| (format!("{folder}/{}", log.file_name()), log.to_json())).collect()
}

fn file(name: &str, text: &str) -> Vec<(String, String)> {
    vec![(name.into(), text.into())]
}

fn drop_files(lab: &mut Lab, files: &[(String, String)]) -> Change {
    let mut load = Load::default();
    for (path, text) in files {
        unpack(path, Cursor::new(text)).for_each(|piece| load.add(&Place::of_path(path), piece, ()));
    }
    lab.add(load)
}

/// The collector lists `listed`, and can't be reached for those that aren't `served`.
fn fetch(lab: &mut Lab, token: &str, listed: &[Log], served: &[Log]) -> Change {
    let place = Place::Collector { address: "here".into(), token_hash: token.into() };
    let mut load = Load::default();
    load.list(&place, listed.iter().map(|log| log.id.clone()));
    for log in listed {
        let content = if served.contains(log) { Ok(log.to_json().into()) } else { Err("no answer".into()) };
        load.add(&place, Piece { name: format!("collector/{}", log.id), content }, ());
    }
    lab.add(load)
}

fn results(lab: &Lab) -> Value {
    lab.report().unwrap().to_json()
}

/// What the program makes of the same files.
fn results_of(files: &[(String, String)]) -> Value {
    let mut intake = Intake::default();
    for (path, text) in files {
        unpack(path, Cursor::new(text)).for_each(|piece| intake.add(piece));
    }
    Report::new(&intake, &Options::default()).unwrap().to_json()
}

fn counting(lab: &Lab) -> Vec<String> {
    let report = lab.report().unwrap();
    report.standings().iter().filter(|standing| standing.counts).map(|standing| standing.id.clone()).collect()
}

fn refused(lab: &Lab) -> Vec<&str> {
    lab.collection().intake().skipped().iter().map(|remark| remark.file.as_str()).collect()
}

fn look_at(lab: &mut Lab, study: &str) {
    let cohort = lab.collection().intake().cohorts().into_iter().find(|cohort| cohort.study == study);
    lab.choose(Choice::Study(cohort.unwrap()));
    assert_eq!(lab.report().unwrap().cohorts()[0].study, study);
}

fn ratings(first_value: u32) -> String {
    let rest = "a,C,x,2\nb,E,x,5\nb,C,x,3\nc,E,x,7\nc,C,x,3\n";
    format!("participant,condition,item,value\na,E,x,{first_value}\n{rest}")
}

#[test]
fn a_corrected_table_replaces_its_typo_and_keeps_its_exclusions() {
    let mut lab = Lab::default();
    drop_files(&mut lab, &in_folder("logs", &people("line", 1)));
    drop_files(&mut lab, &file("ratings.csv", &ratings(66)));
    look_at(&mut lab, "ratings.csv");
    lab.choose(Choice::Participant("c".into(), Some(false)));
    let change = drop_files(&mut lab, &file("ratings.csv", &ratings(6)));
    assert_eq!(change.to_string(), "New runs read: 3. This replaces the earlier reading of ratings.csv.");
    assert_eq!(results(&lab)["items"]["x"]["conditions"]["E"]["mean"], 5.5);
    assert_eq!(lab.collection().intake().cohorts().len(), 2);
}

#[test]
fn reading_a_folder_again_gives_what_the_program_gives_for_it_now() {
    let (mut lab, logs) = (Lab::default(), people("line", 4));
    let copy = file("logs/copy.json", &logs[0].to_json());
    let first = [in_folder("logs", &logs), file("logs/cut.json", "{"), copy].concat();
    assert_eq!(drop_files(&mut lab, &first), Change { added: 4, refused: 1, ..Change::default() });
    assert_eq!(results(&lab), results_of(&first));
    drop_files(&mut lab, &first);
    assert_eq!(results(&lab), results_of(&first));

    let mended = in_folder("logs", &logs[1..]);
    assert_eq!(drop_files(&mut lab, &mended).gone, 1);
    assert_eq!(results(&lab), results_of(&mended));
    assert_eq!((refused(&lab).len(), lab.collection().intake().duplicates()), (0, 0));
}

#[test]
fn folders_of_one_name_with_other_runs_are_both_kept() {
    let (mut lab, logs) = (Lab::default(), people("line", 4));
    drop_files(&mut lab, &[in_folder("logs", &logs[..2]), file("logs/cut.json", "{")].concat());
    assert_eq!(
        drop_files(&mut lab, &in_folder("logs", &logs[2..])),
        Change { added: 2, ..Change::default() }
    );
    assert_eq!((counting(&lab).len(), refused(&lab)), (4, vec!["logs/cut.json"]));
    lab.remove(0);
    assert_eq!(results(&lab), results_of(&in_folder("logs", &logs[2..])));
}

#[test]
fn a_wrong_file_dropped_by_itself_is_listed_until_the_next_load() {
    let mut lab = Lab::default();
    drop_files(&mut lab, &file("notes.json", "{"));
    assert_eq!(refused(&lab), ["notes.json"]);
    drop_files(&mut lab, &file("ratings.csv", &ratings(6)));
    assert_eq!(results(&lab), results_of(&file("ratings.csv", &ratings(6))));
}

#[test]
fn someone_erased_from_the_collector_goes_with_every_copy_of_their_log() {
    let (mut lab, logs) = (Lab::default(), people("line", 3));
    drop_files(&mut lab, &in_folder("mailed", &logs[..1]));
    fetch(&mut lab, "token", &logs, &logs);
    lab.choose(Choice::Participant(logs[0].id.clone(), Some(true)));
    assert_eq!(fetch(&mut lab, "token", &logs[1..], &logs).withdrawn, 1);
    drop_files(&mut lab, &in_folder("backup", &logs));
    assert!(!results(&lab).to_string().contains(&logs[0].id));
    assert_eq!(counting(&lab).len(), 2);
    assert_eq!(fetch(&mut lab, "token", &[], &[]).withdrawn, 2);
}

#[test]
fn neither_a_failed_fetch_nor_another_data_folder_is_a_withdrawal() {
    let (mut lab, logs) = (Lab::default(), people("line", 3));
    fetch(&mut lab, "token", &logs[..2], &logs);
    let change = fetch(&mut lab, "token", &logs[..2], &logs[..1]);
    assert_eq!((change.withdrawn, change.refused), (0, 1));
    fetch(&mut lab, "token", &logs[..2], &logs);
    fetch(&mut lab, "other token", &logs[2..], &logs);
    assert_eq!((counting(&lab).len(), refused(&lab).len()), (3, 0));
}

#[test]
fn a_withdrawal_outlasts_the_file_that_told_of_it() {
    let (mut lab, logs) = (Lab::default(), people("line", 2));
    let marker = format!(r#"{{"format": "affectarium-withdrawn", "id": "{}"}}"#, logs[0].id);
    drop_files(&mut lab, &file("data.txt", &marker));
    lab.remove(0);
    drop_files(&mut lab, &in_folder("logs", &logs));
    assert_eq!(counting(&lab), [logs[1].id.clone()]);
}

#[test]
fn exclusions_and_rules_stay_with_their_study() {
    let (mut lab, line) = (Lab::default(), people("line", 3));
    drop_files(&mut lab, &[in_folder("a", &line), in_folder("b", &people("shuffled", 2))].concat());
    look_at(&mut lab, "line");
    lab.choose(Choice::Participant(line[0].id.clone(), Some(false)));
    lab.choose(Choice::Rule(Rule::TooFast, Switch::Seconds(1.0)));
    lab.choose(Choice::GroupBy(Some("age".into())));
    let as_left = results(&lab);

    look_at(&mut lab, "shuffled");
    assert!(lab.options().rules.is_empty() && lab.options().participants.is_empty());
    assert_eq!((counting(&lab).len(), lab.options().by.as_deref()), (2, None));
    lab.choose(Choice::BackToPlan);

    look_at(&mut lab, "line");
    assert_eq!((results(&lab), counting(&lab).len()), (as_left, 2));
    lab.choose(Choice::BackToPlan);
    assert_eq!((counting(&lab).len(), lab.has_exclusions()), (3, false));
}

#[test]
fn an_exclusion_waits_while_its_run_is_left_out() {
    let (mut lab, mut logs) = (Lab::default(), people("line", 3));
    logs[0].simulated = true;
    drop_files(&mut lab, &in_folder("logs", &logs));
    lab.choose(Choice::IncludeSimulated(true));
    logs[..2].iter().for_each(|log| lab.choose(Choice::Participant(log.id.clone(), Some(false))));
    for on in [false, true] {
        lab.choose(Choice::IncludeSimulated(on));
        assert_eq!(counting(&lab), [logs[2].id.clone()]);
    }
}

#[test]
fn a_sample_stands_in_front_of_the_data_and_takes_nothing_from_it() {
    let (mut lab, mut logs) = (Lab::default(), people("line", 4));
    drop_files(&mut lab, &in_folder("logs", &logs[..2]));
    lab.choose(Choice::Participant(logs[0].id.clone(), Some(false)));
    let as_left = results(&lab);

    let mut sample = Load::default();
    logs[3].simulated = true;
    sample.add_simulated(&logs[3], ());
    let sample = Rc::new(sample.into());
    lab.show_sample(Rc::clone(&sample));
    assert_eq!((counting(&lab), lab.has_exclusions()), (vec![logs[3].id.clone()], true));
    lab.choose(Choice::Rule(Rule::Incomplete, Switch::Off));
    lab.close_sample();
    assert_eq!(results(&lab), as_left);

    lab.show_sample(sample);
    drop_files(&mut lab, &in_folder("more", &logs[2..3]));
    assert_eq!((counting(&lab).len(), lab.options().include_simulated), (2, false));
}

fn correct(lab: &mut Lab, correction: Correction) {
    let table = lab.collection().tables().remove(0);
    lab.correct(&table, correction).unwrap();
}

fn mean(lab: &Lab, item: &str, condition: &str) -> Value {
    lab.report().unwrap().to_json()["items"][item]["conditions"][condition]["mean"].clone()
}

#[test]
fn a_correction_changes_only_what_it_names_and_outlasts_a_newer_copy_of_the_file() {
    let text =
        "Subject,Code,Income,A,B\n1,x,3100,Agree,Disagree\n1b,y,2200,Neutral,Disagree\n3,z,4500,Agree,Skip\n";
    let mut lab = Lab::default();
    drop_files(&mut lab, &file("a.csv", text));
    correct(&mut lab, Correction::Role("Income".into(), Role::Ignored));
    correct(&mut lab, Correction::Role("Code".into(), Role::Participant));
    correct(&mut lab, Correction::Role("B".into(), Role::Wide { condition: "B".into(), item: None }));
    assert!(lab.collection().tables()[0].preview.refusal.as_ref().unwrap().contains("\"Skip\""));
    correct(&mut lab, Correction::Missing("-99, skip".into()));
    assert_eq!((mean(&lab, "rating", "A"), &*lab.report().unwrap().standings()[0].id), (3.5.into(), "x"));
    correct(&mut lab, Correction::Label("Agree".into(), Some(6.0)));
    assert_eq!([mean(&lab, "rating", "A"), mean(&lab, "rating", "B")], [4.5, 2.0]);

    drop_files(&mut lab, &file("a.csv", &text.replace("Neutral", "Agree")));
    assert_eq!(mean(&lab, "rating", "A"), 6.0);
    lab.remove(0);
    drop_files(&mut lab, &file("a.csv", text));
    assert!(lab.report().is_err());
}

#[test]
fn files_with_the_same_columns_are_confirmed_together_and_can_be_guessed_again() {
    let person = |id, rating| {
        (format!("all/{id}.csv"), format!("id,Face,value\n{id},A,{rating}\n{id},A,{rating}\n{id},B,1\n"))
    };
    let mut lab = Lab::default();
    assert_eq!(drop_files(&mut lab, &[person(1, 6), person(2, 5)]).refused, 2);
    assert_eq!(lab.collection().tables().len(), 1);
    correct(&mut lab, Correction::Confirm);
    assert_eq!(mean(&lab, "value", "A"), 5.5);
    lab.choose(Choice::Participant("2".into(), Some(false)));
    assert_eq!(mean(&lab, "value", "A"), 6.0);
    correct(&mut lab, Correction::GuessAgain);
    assert_eq!(lab.collection().intake().skipped().len(), 2);
}
