//! The Bayesian Interchange Format, as pgmpy, pyAgrum, bnlearn and JavaBayes write it.

mod read;
mod syntax;
mod write;

use super::{Network, NetworkError};

/// The longest BIF text that is read, in bytes.
pub const MAX_BIF_BYTES: usize = 16_000_000;

/// Why a network could not be read from BIF, or written to it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BifError {
    /// The text is longer than [`MAX_BIF_BYTES`].
    #[error("the file is larger than the limit of 16 MB")]
    TooLong,
    /// Something is wrong at one place in the text.
    #[error("line {line}: {message}")]
    Line {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// The network as a whole can't be used.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The format has no way to write this name.
    #[error("BIF can't hold the name {0:?}, which has a quotation mark or a control character")]
    Name(String),
}

impl Network {
    /// Reads a network from BIF. A row that is within 0.01 of summing to 1 is scaled to do so.
    ///
    /// ```
    /// use affectarium_emotion::network::Network;
    ///
    /// let network = Network::from_bif(
    ///     "variable sword { type discrete [ 2 ] { yes, no }; }
    ///      variable fight { type discrete [ 2 ] { won, lost }; }
    ///      probability ( sword ) { table 0.5, 0.5; }
    ///      probability ( fight | sword ) { (yes) 0.75, 0.25; (no) 0.25, 0.75; }",
    /// )?;
    /// assert_eq!(network.posterior("sword", &[("fight", "won")])?, [0.75, 0.25]);
    /// assert_eq!(Network::from_bif(&network.to_bif()?)?, network);
    /// # Ok::<(), affectarium_emotion::network::BifError>(())
    /// ```
    pub fn from_bif(text: &str) -> Result<Self, BifError> {
        if text.len() > MAX_BIF_BYTES {
            return Err(BifError::TooLong);
        }
        read::network(&syntax::without_comments(text.trim_start_matches('\u{feff}')))
    }

    /// Writes the network as BIF. Experience and fading go in properties, which other programs ignore.
    pub fn to_bif(&self) -> Result<String, BifError> {
        write::network(self)
    }
}
