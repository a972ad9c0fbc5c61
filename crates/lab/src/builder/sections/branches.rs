//! When a step or a question is shown, and where a failed check leads.

use affectarium_lab_model::branches;
use affectarium_lab_model::kinds::Answer;
use affectarium_pack::draft::{Draft, Place};
use serde_json::Value;
use yew::prelude::*;

use crate::builder::fields::{choices, condition_choices, option_choices, question_choices};
use crate::builder::form::{Form, actions, id, row, stack, when};
use crate::builder::outline::step_title;

/// The `when` of a step or a question, under a `lead` such as "Show it only if".
pub fn rules(form: &Form, owner: &Place, lead: &str) -> Html {
    let (list, added) = (owner.at("when"), owner.clone());
    let rules: Vec<Html> =
        form.draft.entries(&list).iter().map(|clause| rule(form, owner, clause, lead)).collect();
    let label = if rules.is_empty() { format!("{lead}…") } else { "And only if…".into() };
    let add = form.adder(&label, move |draft| branches::add(draft, &added));
    html! { <>{ for rules }{ form.notes(&list) }<div class="build-actions" id={format!("{}-add", id(&list))}>{ add }</div></> }
}

fn rule(form: &Form, owner: &Place, clause: &Place, lead: &str) -> Html {
    let (draft, at) = (&form.draft, |key| clause.at(key));
    let earlier = branches::earlier_questions(draft, owner);
    let named = |draft: &Draft, all: &[Place], id: &Value| {
        all.iter().find(|it| draft.get(&it.at("id")) == id).cloned()
    };
    let question = named(draft, &earlier, draft.get(&at("question")));
    let (answer, has) =
        (question.as_ref().and_then(|it| Answer::to(draft, it)), |key| !draft.get(&at(key)).is_null());
    let offered = [choices(&[("", "The condition")]), question_choices(draft, earlier.clone())].concat();
    let aim = move |draft: &mut Draft, place: &Place, id: Value| {
        branches::aim(draft, &place.parent(), named(draft, &earlier, &id).as_ref())
    };
    let answers = |key, label| match &question {
        Some(question) if !option_choices(draft, question).is_empty() => {
            form.ticks(&at(key), label, "", option_choices(draft, question))
        }
        _ if answer == Some(Answer::Number) => form.json(&at(key), label, "Such as [1, 2]."),
        _ => form.lines(&at(key), label, "One on each line.", false),
    };
    let fields = stack([
        form.choice_with(&at("question"), ["It depends on", ""], offered, aim),
        when(answer.is_some_and(|it| it != Answer::Number) || has("is"), || {
            answers("is", "The answer is one of")
        }),
        when(answer == Some(Answer::Several) || has("is_not"), || answers("is_not", "The answer is none of")),
        when(answer == Some(Answer::Number) || has("at_least") || has("at_most"), || {
            row([
                form.number(&at("at_least"), "The answer is at least", ""),
                form.number(&at("at_most"), "The answer is at most", ""),
            ])
        }),
        when(!has("question") || has("conditions"), || {
            form.ticks(&at("conditions"), "The condition is one of", "", condition_choices(draft))
        }),
    ]);
    let legend = if clause.position() == Some(0) { lead } else { "And only if" };
    html! {
        <fieldset class="build-rule" id={id(clause)} tabindex="-1">
            <legend>{ legend }</legend>{ fields }{ form.notes(clause) }{ actions([form.remover(clause, "rule")]) }
        </fieldset>
    }
}

/// For a questionnaire that is a comprehension check.
pub fn retry(form: &Form, step: &Place) -> Html {
    let (draft, retry) = (&form.draft, step.at("retry"));
    let is_read = |it: &Place| ["text", "media"].iter().any(|kind| draft.is_kind(it, kind));
    let earlier = draft.entries(&step.parent()).into_iter().take_while(|it| it != step).filter(is_read);
    let back = earlier.map(|it| (draft.step_id(&it).into(), format!("Back to “{}”", step_title(draft, &it))));
    let offered = choices(&[("", "On to the next step")]).into_iter().chain(back).collect();
    let set = |draft: &mut Draft, place: &Place, from: Value| match from {
        Value::Null => draft.remove(&place.parent()),
        from => draft.set(place, from),
    };
    stack([
        row([
            form.choice_with(&retry.at("from"), ["Someone who misses a right answer goes", ""], offered, set),
            when(!draft.get(&retry).is_null(), || {
                form.number(&retry.at("times"), "At most so many times", "")
            }),
        ]),
        form.notes(&retry),
    ])
}
