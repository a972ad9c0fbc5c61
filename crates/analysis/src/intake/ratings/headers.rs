//! The names that people give their columns, as [`header_key`](super::spelling::header_key) spells them.

use super::options::Role;

/// For each role, the name that the exports use and then others, the likeliest first.
pub const ROLE_NAMES: [(Role, &str); 7] = [
    (
        Role::Participant,
        "participant participantid subject subjectid subj subjid sub participantnumber subjectnumber subjectnr \
         participantcode participante respondent respondentid responseid prolificpid prolificid workerid pid ppt \
         person id",
    ),
    (Role::Condition, "condition cond conditionname treatment condição bedingung"),
    (Role::Item, "item itemid question questionid measure variable statement"),
    (Role::Value, "value rating response answer score resp dv"),
    (Role::Group, "group"),
    (Role::Pilot, "pilot"),
    (Role::Simulated, "simulated"),
];

/// What survey tools, our exports and experimenters keep beside the ratings, apart from ids and times.
const BACKGROUND: &str = "age gender sex education language device order trial trialindex trialnumber block \
    repeat repetition session seconds duration rt responsems comment comments notes rownames index unnamed0 total \
    mean average sum status ipaddress progress durationinseconds finished recipientlastname recipientfirstname \
    recipientemail externalreference locationlatitude locationlongitude distributionchannel userlanguage consent";

/// How strongly a cell suggests that its row is the header.
pub fn weight(key: &str) -> usize {
    let place = ROLE_NAMES.iter().find_map(|(_, names)| names.split(' ').position(|name| name == key));
    place.map_or(0, |place| if place == 0 { 2 } else { 1 })
}

/// Whether a column of this name says when a row was recorded. Two people can share that, so it is no id.
pub fn is_time(key: &str) -> bool {
    ["timestamp", "time", "date", "startdate", "enddate", "recordeddate"].contains(&key)
}

/// Whether a column of this name is never guessed to hold ratings, conditions or items.
pub fn is_background(key: &str) -> bool {
    let is_id = ROLE_NAMES[0].1.split(' ').any(|name| name == key);
    is_id || is_time(key) || BACKGROUND.split(' ').any(|name| name == key)
}
