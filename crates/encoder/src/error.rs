//! Why an encoder could not be used.

/// An error whose message gives the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be had from the hub.
    #[error(transparent)]
    Hub(#[from] samesay_resources::Error),
    /// The model's files are missing, damaged or of another kind.
    #[error("cannot use the encoder {name}: {reason}")]
    Model {
        /// The model's name or folder.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The frozen layers' output could not be kept.
    #[error("cannot keep the frozen layers' output in a temporary file: {0}; TMPDIR chooses the folder")]
    Scratch(#[from] std::io::Error),
    /// A setting of fine-tuning is out of range.
    #[error("{0}")]
    Schedule(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}
