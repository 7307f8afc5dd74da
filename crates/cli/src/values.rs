//! Parsers for the values of flags. Each error says what is allowed.

use std::fmt::Display;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

/// A number within a range.
pub(crate) fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let whole = if "0.5".parse::<T>().is_ok() { "" } else { "whole " };
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("expected a {whole}number from {} to {}", range.start(), range.end())
        })
    }
}

/// On or off, in the words that people put in variables.
pub(crate) fn switch(text: &str) -> Result<bool, String> {
    match &*text.to_ascii_lowercase() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err("expected true or false".to_owned()),
    }
}

pub(crate) fn socket_addr(text: &str) -> Result<SocketAddr, String> {
    let numeric = text.strip_prefix("localhost:").map(|port| format!("127.0.0.1:{port}"));
    numeric.as_deref().unwrap_or(text).parse().map_err(|_| {
        "expected an IP address and a port, such as 127.0.0.1:7777 or 0.0.0.0:7777".to_owned()
    })
}

pub(crate) fn json_path(text: &str) -> Result<PathBuf, String> {
    let is_json = text.to_ascii_lowercase().ends_with(".json");
    is_json.then(|| text.into()).ok_or_else(|| "a level's name ends in .json".to_owned())
}

/// A secret that goes in a header. This is not its flag's parser, whose errors quote the value.
pub(crate) fn bearer(name: &str, secret: Option<&str>) -> miette::Result<Option<String>> {
    if secret.is_some_and(|it| !it.bytes().all(|byte| byte.is_ascii_graphic())) {
        let help = "use ASCII with no spaces or line ends";
        miette::bail!(help = help, "the {name} cannot be sent in a header");
    }
    Ok(secret.filter(|secret| !secret.is_empty()).map(str::to_owned))
}
