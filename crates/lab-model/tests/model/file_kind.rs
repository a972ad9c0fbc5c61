use affectarium_lab_model::file_kind::FileKind;

use crate::support::{shipped, simulation};

#[test]
fn studies_lines_and_minds_are_known_and_data_is_never_taken_for_one() {
    let file = shipped("studies/line.json").unwrap();
    assert_eq!(FileKind::of(&file), Some(FileKind::Study));
    assert_eq!(FileKind::of(&file[..file.len() - 5]), Some(FileKind::Study));
    assert_eq!(FileKind::of("\u{feff}{\"version\": 1, \"table\": {}}".as_bytes()), Some(FileKind::Line));
    assert_eq!(FileKind::of(&shipped("minds/bold.json").unwrap()), Some(FileKind::Mind));

    let log = simulation("line").participant(0).unwrap().to_json();
    let cut = &log[..log.find("as_run").unwrap()];
    for data in [&log, cut, "participant,conditions,note\na,E,{steps}\n", ""] {
        assert_eq!(FileKind::of(data.as_bytes()), None);
    }
}
