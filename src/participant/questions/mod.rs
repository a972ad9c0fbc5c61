//! The view of each kind of question: a file of the kind's name, whose `control` draws it and reads it.

mod control;

pub use control::{Control, Field};

use affectarium_study::format::QuestionKind;
use affectarium_study::kinds::question::Typed;

macro_rules! views {
    ($($name:ident: $variant:ident($type:ty),)*) => {
        $(mod $name;)*

        pub fn control(kind: &QuestionKind, field: &Field) -> Control {
            match kind.typed() {
                $(Typed::$variant(kind) => $name::control(kind, field),)*
            }
        }
    };
}

affectarium_study::question_kinds!(views);
