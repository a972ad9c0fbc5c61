//! The line's scene in a real page.
#![cfg(target_arch = "wasm32")]

use std::rc::Rc;

use affectarium_face::{CastFile, Expression};
use affectarium_scenes::{
    Seed,
    line::{Faces, LineSettings, play},
};
use affectarium_web::stage::line::{LEAD_IN_MS, LineStage, LineStageProps};
use gloo::utils::document;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn drawn() -> CastFile {
    serde_json::from_str(include_str!("../static/casts/drawn.json")).unwrap()
}

/// The scene's markup late in a beat: the whole of it, and with the portraits emptied.
async fn markup(cast: CastFile, faces: Faces, beat: u32) -> (String, String) {
    let names: Vec<String> = cast.people.iter().map(|person| person.name.clone()).collect();
    let paths = cast.people.iter().flat_map(|person| person.photos.iter().flat_map(|photos| photos.values()));
    let photos = paths.zip(0..).map(|(path, n)| (path.clone(), format!("data:,{n}"))).collect();
    let props = LineStageProps {
        record: Rc::new(play(&LineSettings::default(), &names, faces, Seed(3))),
        cast: Rc::new(cast),
        time_ms: LEAD_IN_MS + (f64::from(beat) + 0.6) * 2500.0,
        beat_ms: 2500.0,
        photos: Rc::new(photos),
        wording: Default::default(),
        cramped: Default::default(),
        timeline: Default::default(),
    };
    let root = document().create_element("div").unwrap();
    let app = yew::Renderer::<LineStage>::with_root_and_props(root.clone(), props).render();
    yew::scheduler::flush().await;

    let whole = root.inner_html();
    let copy = document().create_element("div").unwrap();
    copy.set_inner_html(&whole);
    app.destroy();
    let portraits = copy.query_selector_all("[data-face]").unwrap();
    assert_eq!(portraits.length(), 6);
    for index in 0..6 {
        portraits.item(index).unwrap().set_text_content(None);
    }
    (whole, copy.inner_html())
}

fn assert_names_no_expression(markup: &str) {
    for expression in Expression::ALL {
        assert!(!markup.to_lowercase().contains(expression.name()), "the page says {expression}");
    }
}

#[wasm_bindgen_test]
async fn conditions_differ_inside_the_portraits_and_nowhere_else() {
    for beat in 1..5 {
        let acore = markup(drawn(), Faces::Acore, beat).await;
        assert_names_no_expression(&acore.0);
        for faces in [Faces::Neutral, Faces::Random] {
            let other = markup(drawn(), faces, beat).await;
            assert!(acore.0 != other.0, "beat {beat} has the same faces in {faces:?}");
            assert_eq!(acore.1, other.1);
        }
    }
}

#[wasm_bindgen_test]
async fn photographs_do_not_show_their_file_names() {
    let mut cast = drawn();
    for person in &mut cast.people {
        person.photos = Some(
            Expression::ALL.map(|face| (face.to_string(), format!("{}-{face}.jpg", person.name))).into(),
        );
    }
    let (whole, _) = markup(cast, Faces::Random, 0).await;
    assert_eq!(whole.matches("<img").count(), 6 * Expression::ALL.len());
    assert_names_no_expression(&whole);
}

#[wasm_bindgen_test]
async fn names_stay_text() {
    let mut cast = drawn();
    for person in &mut cast.people {
        person.name = "<i>Ann</i>".into();
    }
    let (whole, _) = markup(cast, Faces::Neutral, 0).await;
    assert_eq!(whole.matches("&lt;i&gt;Ann&lt;/i&gt;").count(), 6);
}
