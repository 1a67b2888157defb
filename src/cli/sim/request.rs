//! A line of the protocol, on its way in.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::level::Ticks;
use crate::nav::Cell;
use crate::sim::{Command, Refusal, Targeting};

/// In bytes.
pub const LONGEST_LINE: usize = 4 << 20;
/// About two days of play. It bounds how long one line can keep the program from answering.
const LONGEST_ADVANCE: Ticks = Ticks(10_000_000);

const COMMANDS: [&str; 15] = [
    "build",
    "build_line",
    "queue",
    "cancel",
    "sell",
    "sell_all",
    "move",
    "upgrade",
    "upgrade_all",
    "target",
    "target_all",
    "clear",
    "undo",
    "wave",
    "auto",
];
const OTHERS: [&str; 5] = ["preview", "advance", "state", "survey", "save"];

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Request {
    Preview {
        tower: String,
        at: Cell,
    },
    Advance {
        ticks: Ticks,
    },
    State,
    Survey,
    Save {
        path: PathBuf,
    },
    #[serde(skip)]
    Command(Command),
}

impl Request {
    /// What a line asks for, or `None` if it is blank.
    pub fn parse(line: &[u8]) -> Result<Option<Self>, Refusal> {
        if line.strip_suffix(b"\n").unwrap_or(line).len() > LONGEST_LINE {
            return Err(bad(format!("The line is longer than {} MiB", LONGEST_LINE >> 20)));
        }
        let text = str::from_utf8(line).map_err(|_| bad("The line is not UTF-8"))?;
        match text.trim_start_matches('\u{feff}').trim() {
            "" => Ok(None),
            text => Self::from_json(text).map(Some),
        }
    }

    fn from_json(text: &str) -> Result<Self, Refusal> {
        let mut value: Value = serde_json::from_str(text)
            .map_err(|error| bad(format!("The line is not JSON: {error}")))?;
        make_whole(&mut value);
        let name = value["do"].as_str().unwrap_or_default();
        let request = if COMMANDS.contains(&name) {
            Command::deserialize(&value).map(Self::Command)
        } else if OTHERS.contains(&name) {
            Self::deserialize(&value)
        } else {
            let names = [&COMMANDS[..], &OTHERS].concat().join(", ");
            return Err(bad(format!("A line is an object whose \"do\" is one of: {names}")));
        };
        match request
            .map_err(|error| bad(format!("Bad `{name}`: {:.200}", cause(&value, &error))))?
        {
            Self::Advance { ticks } if ticks > LONGEST_ADVANCE => {
                Err(bad(format!("One line may advance at most {LONGEST_ADVANCE} ticks")))
            }
            request => Ok(request),
        }
    }
}

/// What is wrong with a request. Serde cannot tell which field of a tagged enum it stumbled on.
fn cause(request: &Value, error: &serde_json::Error) -> String {
    fn fits<T: DeserializeOwned>(value: &Value) -> bool {
        T::deserialize(value).is_ok()
    }
    let fields: [(&str, fn(&Value) -> bool, &str); 10] = [
        ("tower", fits::<String>, "a tower's name, in quotes"),
        ("at", fits::<Cell>, "a cell: two whole numbers, [x, y]"),
        ("from", fits::<Cell>, "a cell: two whole numbers, [x, y]"),
        ("to", fits::<Cell>, "a cell: two whole numbers, [x, y]"),
        ("branch", fits::<Option<String>>, "a branch's name, in quotes"),
        ("cells", fits::<Vec<Cell>>, "a list of cells, each two whole numbers: [[x, y], ...]"),
        ("mode", fits::<Targeting>, "one of: first, last, strongest, closest"),
        ("on", fits::<bool>, "true or false"),
        ("ticks", fits::<Ticks>, "a whole number, 0 or more"),
        ("path", fits::<PathBuf>, "a file's path, in quotes"),
    ];
    let error = error.to_string();
    let misfit =
        fields.iter().find(|(name, fits, _)| request.get(name).is_some_and(|it| !fits(it)));
    match misfit.filter(|_| !error.starts_with("missing field")) {
        Some((name, _, wanted)) => format!("`{name}` must be {wanted}"),
        None => error,
    }
}

fn bad(message: impl Into<String>) -> Refusal {
    Refusal::BadCommand(message.into())
}

/// Turns `3.0` into `3`. JSON has one kind of number, and a bot's arithmetic often gives the former.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|&it| it == f64::from(it as i32)) {
                *value = (number as i32).into();
            }
        }
    }
}
