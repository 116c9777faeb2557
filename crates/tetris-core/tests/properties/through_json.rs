//! Converts to and from a JSON `Value` by way of text. The direct conversions would compile all the
//! serde code once more.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_string(value).unwrap().parse().unwrap()
}

pub fn from_value<T: DeserializeOwned>(value: Value) -> serde_json::Result<T> {
    serde_json::from_str(&value.to_string())
}
