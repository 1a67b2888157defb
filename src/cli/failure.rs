//! Why a subcommand stopped short.

use std::fmt::Display;

use crate::level::Fault;
use crate::store::StoreError;

#[derive(Debug)]
pub enum Failure {
    /// Nobody reads the results any more, which is no fault of anyone's.
    ClosedPipe,
    Told(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Told(message.to_string())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(fault)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::new(error)
    }
}
