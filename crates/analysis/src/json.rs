//! Statistics as JSON. The keys are a released format: add to them, and never change one.

use affectarium_stats::{Effect, Estimate, FTest, Interval};
use serde_json::{Map, Value, json};

pub fn object<K: ToString>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
    entries.into_iter().map(|(key, value)| (key.to_string(), value)).collect::<Map<_, _>>().into()
}

/// Adds `more`'s keys, each after a prefix.
pub fn merge(into: &mut Value, prefix: &str, more: Value) {
    let Value::Object(more) = more else { return };
    more.into_iter().for_each(|(key, value)| into[format!("{prefix}{key}")] = value);
}

pub fn not_computed(cause: impl ToString) -> Value {
    json!({ "not_computed": cause.to_string() })
}

pub fn ends(Interval { low, high }: Interval) -> Value {
    json!([low, high])
}

pub fn effect(key: &str, Effect { size, interval }: Effect) -> Value {
    let interval = interval.map(|interval| (format!("{key}_ci"), ends(interval)));
    object([(key.to_owned(), size.into())].into_iter().chain(interval))
}

pub fn f_test(test: FTest) -> Value {
    json!({ "f": test.f, "df1": test.df1, "df2": test.df2, "p": test.p })
}

pub fn estimate(it: Estimate) -> Value {
    json!({ "estimate": it.value, "estimate_se": it.se, "estimate_ci": ends(it.interval()), "p": it.test.p })
}
