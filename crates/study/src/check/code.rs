//! What a program can tell problems apart by. Their messages may be reworded in any release.

use affectarium_emotion::Face;
use serde::Serialize;

/// The kind of a [`Problem`](super::Problem).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", content = "subject", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The file is not JSON or text that can be read, or is too large.
    Unreadable,
    /// The file is of a later format.
    Version,
    /// A value is not of the type that belongs here.
    WrongType(JsonType),
    /// A number is outside its limits.
    OutOfRange,
    /// A text or a list that needs content has none.
    Empty,
    /// A text or a list is too long or too short.
    Length,
    /// A key that is needed is not there.
    Missing,
    /// A key is not one that the format has.
    UnknownKey,
    /// A value is not one of those allowed.
    UnknownValue,
    /// An id has letters that ids can't.
    MalformedId,
    /// An id is used twice.
    DuplicateId,
    /// An entry of a list is empty or repeats another.
    ListedTwice,
    /// A setting makes no sense beside the others. The message and the fix suit any reader.
    Setting,
    /// The study has no contact.
    NoContact,
    /// Two conditions show the same.
    TwinConditions,
    /// There are too many conditions to permute.
    TooManyOrders,
    /// The first or the last step is not of the kind that it must be.
    MissingStep,
    /// A step stands where its kind can't.
    MisplacedStep,
    /// A step needs a condition, and stands outside the repeat.
    OutsideRepeat,
    /// There are several conditions, and no repeat.
    NoRepeat,
    /// The consent text is still the template.
    TemplateConsent,
    /// A word in curly brackets will not be filled in as meant.
    Placeholder,
    /// A condition that shows a line names no model.
    LineNeedsFaces,
    /// Faces are shuffled in a line that the participant stands in.
    ShuffledAroundParticipant,
    /// A condition that shows a dungeon names no model.
    DungeonNeedsMind,
    /// A questionnaire has no questions.
    NoQuestions,
    /// A scale has the wrong number of labels.
    LabelCount,
    /// The least is above the most.
    MinAboveMax,
    /// Nobody could pass an attention check.
    ImpossibleAnswer,
    /// What a question measures takes a rating.
    NeedsRating,
    /// What a question measures takes a rating of a face.
    NeedsRatingOfFace,
    /// What a question measures takes a choice among expressions.
    NeedsExpressionNames,
    /// A planned test names no question that can be tested.
    UntestableItem,
    /// A planned test can't compare that many conditions.
    TestConditions,
    /// The design is within subjects, and a planned test is not.
    NeedsWithinTest,
    /// The design is between subjects, and a planned test is not.
    NeedsBetweenTest,
    /// A rule or a setting can have no effect in this study.
    NeverApplies,
    /// A path leads out of the site.
    OutsideSite,
    /// A file can't be found.
    MissingFile,
    /// A file is not of the kind that belongs here, or is too large.
    WrongFile,
    /// A mind file is faulty.
    Mind,
    /// A condition's model can't be used as it is given.
    Model,
    /// An experimenter's script fails.
    Script,
    /// A track doesn't fit the study's stimuli.
    Track,
    /// A story names what isn't there, or makes no sense.
    Story,
    /// Nothing leads to a story's beat.
    UnreachableBeat,
    /// A story has a loop without an end.
    EndlessStory,
    /// A story can end with a prospect still open.
    UnsettledProspect,
    /// A clip is of a format that some browser can't play.
    ClipFormat,
    /// A map is faulty.
    Map,
    /// A cast has too few people.
    SmallCast,
    /// Someone in a cast has neither a look nor photographs.
    NoFace,
    /// Someone in a cast has no photograph of this expression.
    NoPhotograph(Face),
    /// A photograph is named after no expression or emotion.
    UnknownPhotograph,
    /// A model shows a face of which someone in the cast has no photograph.
    UnphotographedFace,
    /// A language's tag is malformed.
    LanguageTag,
    /// A language lacks some of the study's texts, and is not offered.
    Untranslated,
    /// Nobody has validated a translation.
    Unvalidated,
    /// A language lacks some of the interface's texts.
    InterfaceUntranslated,
    /// A locale file has a text that the interface doesn't.
    UnknownWord,
    /// The service that gives out orders doesn't get the logs.
    AssignerNeedsDelivery,
    /// A web address is malformed.
    WebAddress,
    /// A service is reached without TLS.
    PlainHttp,
    /// A recruiter's parameter has a name that the link needs itself.
    ReservedParameter,
    /// A redirect uses a parameter that is not recorded.
    UnrecordedParameter,
    /// A redirect to SONA doesn't give it the participant's survey code, once.
    SurveyCode,
    /// A code or a redirect still has a recruiter's XXXX.
    LeftoverPlaceholder,
    /// There is no code of its own for when delivery fails.
    UndeliveredCode,
    /// A study with codes leaves its delivery to chance.
    AutoDelivery,
    /// The list of problems was cut short.
    TooManyProblems,
    /// The factors don't make a design.
    Factors,
    /// A `when` says too little.
    When,
    /// A `when` depends on what is not known yet.
    LooksAhead,
    /// A `when` can never hold.
    NeverHolds,
    /// A scale's items don't make a score.
    Scale,
}

/// What a value should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JsonType {
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Text.
    String,
    /// True or false.
    Boolean,
    /// A list.
    Array,
    /// Keys with values.
    Object,
    /// One of some names.
    Choice,
}
