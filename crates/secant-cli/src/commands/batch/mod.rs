//! `secant batch`: one line of output for each record of a JSON Lines file.

mod lines;
mod operations;
mod record;
mod report;

use clap::{Args, Subcommand};
use rayon::{ThreadPoolBuilder, prelude::*};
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
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
        operation: impl Fn(&Record<'_>) -> Result<Answer, Failure> + Sync,
    ) -> Result<Status, Failure> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build();
        let threads =
            threads.map_err(|error| Failure::error(error.to_string()).advise("lower --threads"))?;
        let mut lines = Lines::new(self.file.open()?);
        let mut report = Report::new(sink);
        loop {
            let group = lines.next_group().map_err(|error| self.file.blame(error))?;
            if group.is_empty() {
                return report.finish();
            }
            let answers: Vec<_> = threads.install(|| {
                group
                    .par_iter()
                    .map(|line| answer(line, &operation))
                    .collect()
            });
            for (line, (id, answer)) in group.iter().zip(answers) {
                report.add(line.number, id, answer);
            }
            // Whoever feeds us may be waiting for the answers so far.
            report.flush()?;
        }
    }
}

/// The id and the answer of one line.
fn answer(
    line: &Line,
    operation: impl Fn(&Record<'_>) -> Result<Answer, Failure>,
) -> (Option<&str>, Result<Answer, Failure>) {
    match line
        .text
        .as_ref()
        .ok_or_else(lines::too_long)
        .and_then(|text| Record::parse(text))
    {
        Ok(record) => (
            record.id(),
            record.check_unambiguous().and_then(|()| operation(&record)),
        ),
        Err(failure) => (None, Err(failure)),
    }
}
