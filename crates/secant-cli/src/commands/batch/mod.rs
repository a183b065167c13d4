//! `secant batch`: one line of output for each record of a JSON Lines file.

mod lines;
mod operations;
mod record;
mod report;

use clap::{Args, Subcommand};
use secant::Curve;

use self::{
    lines::{Line, Lines},
    operations::Defaults,
    record::Record,
    report::{Answer, Report},
};
use crate::{
    curves::parse_curve,
    failure::{Failure, Status},
    input::Input,
    options::Keys,
    output::{Output, Sink},
    signatures::{Signing, Verifying},
};

#[derive(Subcommand)]
pub enum Batch {
    /// Sign each record: curve, key, and message, message_hex or digest
    Sign {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        signing: Signing,
    },
    /// Verify each record: curve, key, signature, and message, message_hex or digest
    Verify {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        verifying: Verifying,
    },
    /// Derive a secret for each record: curve, key and peer
    Derive {
        #[command(flatten)]
        files: Files,
    },
}

#[derive(Args)]
pub struct Files {
    /// The records, one JSON object on each line, or - for standard input
    #[arg(default_value = "-")]
    file: Input,
    /// The curve of records that name none: a name, an OID or a file of parameters
    #[arg(long, value_parser = parse_curve)]
    curve: Option<Curve>,
    /// The key file for records that have no key
    #[arg(long)]
    key: Option<Input>,
    #[command(flatten)]
    output: Output,
}

impl Batch {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Sign { files, signing } => {
                let defaults = files.defaults(Keys::secret)?;
                files.serve(files.output.text()?, |record| {
                    operations::sign(record, &defaults, &signing)
                })
            }
            Self::Verify { files, verifying } => {
                let defaults = files.defaults(Keys::public)?;
                files.serve(files.output.text()?, |record| {
                    operations::verify(record, &defaults, &verifying)
                })
            }
            Self::Derive { files } => {
                let defaults = files.defaults(Keys::secret)?;
                files.serve(files.output.text()?.secret(), |record| {
                    operations::derive(record, &defaults)
                })
            }
        }
    }
}

impl Files {
    fn defaults<K>(
        &self,
        read: fn(&Keys, &Input) -> Result<K, Failure>,
    ) -> Result<Defaults<K>, Failure> {
        let keys = Keys {
            curve: self.curve.clone(),
        };
        Ok(Defaults {
            key: self
                .key
                .as_ref()
                .map(|file| read(&keys, file))
                .transpose()?,
            curve: keys.curve,
        })
    }

    fn serve(
        &self,
        sink: Sink,
        operation: impl Fn(&Record<'_>) -> Result<Answer, Failure>,
    ) -> Result<Status, Failure> {
        let mut lines = Lines::new(self.file.open()?);
        let mut report = Report::new(sink);
        loop {
            // Whoever feeds us may be waiting for the answers so far.
            if lines.must_wait() {
                report.flush()?;
            }
            let Some(Line { number, text }) = lines.next().map_err(|e| self.file.blame(e))? else {
                return report.finish();
            };
            if text.is_some_and(|text| text.is_empty()) {
                continue;
            }
            match text.ok_or_else(lines::too_long).and_then(Record::parse) {
                Ok(record) => {
                    let answer = record.check_unambiguous().and_then(|()| operation(&record));
                    report.add(number, record.id(), answer);
                }
                Err(failure) => report.add(number, None, Err(failure)),
            }
        }
    }
}
