//! Doing what a line of the protocol asks, and the line that goes back.

use serde::Serialize;

use super::request::Request;
use crate::level::Ticks;
use crate::nav::{Cell, Cost};
use crate::sim::{Command, Game, GameState, Outcome, Refusal, Reply};
use crate::store::Session;

#[derive(Serialize)]
pub struct Answer {
    ok: bool,
    #[serde(flatten)]
    body: Body,
    /// Why the file of `--record` was given up during this request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording_failed: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body {
    Done {},
    Lengths {
        lengths: Vec<f64>,
    },
    Drag {
        built: Vec<Cell>,
        #[serde(skip_serializing_if = "Option::is_none")]
        waiting: Option<Vec<Cell>>,
        refused: Vec<RefusedCell>,
        lengths: Vec<f64>,
    },
    Many {
        changed: Vec<Cell>,
        refused: Vec<RefusedCell>,
        lengths: Vec<f64>,
    },
    Time {
        tick: Ticks,
        marching: bool,
        outcome: Outcome,
    },
    State(Box<GameState>),
    Survey {
        forbidden: Vec<Cell>,
        gain: Vec<(i32, i32, f64)>,
    },
    Refused(Objection),
}

#[derive(Serialize)]
struct RefusedCell {
    cell: Cell,
    #[serde(flatten)]
    objection: Objection,
}

#[derive(Serialize)]
struct Objection {
    reason: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pocket: Vec<Cell>,
}

impl From<Refusal> for Objection {
    fn from(refusal: Refusal) -> Self {
        let (reason, message) = (refusal.reason(), refusal.to_string());
        Self { reason, message, pocket: refusal.pocket().to_vec() }
    }
}

pub fn answer(session: &mut Session, request: Result<Request, Refusal>) -> Answer {
    let done = request.map_err(Objection::from).and_then(|request| carry_out(session, request));
    Answer {
        ok: done.is_ok(),
        body: done.unwrap_or_else(Body::Refused),
        recording_failed: session.take_recording_failure().map(|error| error.to_string()),
    }
}

fn carry_out(session: &mut Session, request: Request) -> Result<Body, Objection> {
    Ok(match request {
        Request::Command(command) => {
            let reply = session.apply(&command)?;
            outcome_of(&command, reply, session.game())
        }
        Request::Preview { tower, at } => {
            Body::Lengths { lengths: in_cells(preview(session.game(), &tower, at)?) }
        }
        Request::Advance { ticks } => {
            session.advance(ticks);
            let (ledger, marching) = (session.game().ledger(), !session.game().waves().is_calm());
            Body::Time { tick: ledger.tick, marching, outcome: ledger.outcome }
        }
        Request::State => Body::State(session.game().state().into()),
        Request::Survey => survey(session.game()),
        Request::Save { path } => {
            session.save().write(&path).map_err(|error| Objection {
                reason: "cannot_save",
                message: error.to_string(),
                pocket: Vec::new(),
            })?;
            Body::Done {}
        }
    })
}

fn outcome_of(command: &Command, reply: Reply, game: &Game) -> Body {
    let lengths = in_cells(game.board().lengths());
    let refused = (reply.refused.into_iter())
        .map(|(cell, refusal)| RefusedCell { cell, objection: refusal.into() })
        .collect();
    match command {
        Command::BuildLine { .. } | Command::Queue { .. } => {
            let waiting = matches!(command, Command::Queue { .. }).then_some(reply.waiting);
            Body::Drag { built: reply.built, waiting, refused, lengths }
        }
        Command::SellAll { .. } | Command::UpgradeAll { .. } | Command::TargetAll { .. } => {
            Body::Many { changed: reply.changed, refused, lengths }
        }
        Command::Build { .. }
        | Command::Sell { .. }
        | Command::Move { .. }
        | Command::Clear { .. }
        | Command::Undo => Body::Lengths { lengths },
        Command::Upgrade { .. }
        | Command::Target { .. }
        | Command::Cancel { .. }
        | Command::Wave
        | Command::Auto { .. } => Body::Done {},
    }
}

fn preview(game: &Game, tower: &str, at: Cell) -> Result<Vec<Cost>, Refusal> {
    let kind = game.setup().catalog.tower_named(tower);
    let kind = kind.map_err(|unknown| match game.ledger().outcome {
        Outcome::Playing => Refusal::BadCommand(unknown),
        _ => Refusal::GameOver,
    })?;
    game.what_if().preview(kind, at)
}

fn survey(game: &Game) -> Body {
    let gains =
        game.what_if().gains(|| true).into_iter().flatten().filter(|gain| gain.extra > Cost::ZERO);
    let gain = gains.map(|gain| (gain.cell.x, gain.cell.y, gain.extra.cells())).collect();
    Body::Survey { forbidden: game.what_if().forbidden(), gain }
}

fn in_cells(lengths: Vec<Cost>) -> Vec<f64> {
    lengths.into_iter().map(Cost::cells).collect()
}
