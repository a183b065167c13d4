//! `secant batch`: one line of output for each record of a table or a JSON Lines file.

pub mod answers;
mod feed;
mod head;
mod json;
mod lines;
pub mod operations;
mod piece;
mod plain;
mod report;
mod rows;
pub mod source;
mod wiped;

use std::{panic, process};

use clap::{Args, Subcommand};
use rayon::ThreadPoolBuilder;
use secant::{
    Curve, Hash,
    formats::{PublicFormat, SignatureFormat},
    records::{Checker, Key, Names, Pins, Recoverer},
    signing::{self, Recovery},
};

use self::{
    answers::{Answer, Answers, Style},
    feed::Feed,
    operations::Operation,
    piece::Piece,
    report::Report,
};
use crate::{
    curves::parse_curve,
    failure::{Failure, Status},
    input::Input,
    options::{Keys, Scheme, one_of, parse_hash},
    output::{Output, Sink},
    signatures::{Signing, Verifying},
    sources, threads,
};

#[derive(Subcommand)]
pub enum Batch {
    /// Sign each record: curve, key, and message, message_hex or digest
    Sign {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        hashing: Hashing,
        #[command(flatten)]
        scheme: Scheme,
        #[command(flatten)]
        signing: Signing,
    },
    /// Verify each record: curve, key, signature, and message, message_hex or digest
    Verify {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        hashing: Hashing,
        #[command(flatten)]
        scheme: Scheme,
        #[command(flatten)]
        verifying: Verifying,
        /// Write only the records that are not valid
        #[arg(long)]
        only_bad: bool,
        /// Try the usual mistakes on each signature that fails, which takes some hundred verifications
        #[arg(long)]
        explain: bool,
    },
    /// Find the signer of each record: curve, signature, and message, message_hex or digest
    #[command(mut_arg("key", |key| key.hide(true)))]
    Recover {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        hashing: Hashing,
        /// The format of every signature [default: any]
        #[arg(long, value_name = "FORMAT", value_parser = one_of::<SignatureFormat>())]
        from: Option<SignatureFormat>,
        /// Give each key's address on this chain too
        #[arg(long, value_name = "ethereum|bitcoin", value_parser = parse_chain)]
        format: Option<PublicFormat>,
    },
    /// Derive a secret for each record: curve, key and peer
    Derive {
        #[command(flatten)]
        files: Files,
    },
}

#[derive(Args)]
pub struct Files {
    /// The records: CSV or TSV with a header, or JSON Lines; or - for standard input
    #[arg(default_value = "-")]
    file: Input,
    /// The curve of every record: a name, an OID or a file of parameters
    #[arg(long, value_parser = parse_curve)]
    curve: Option<Curve>,
    /// The key of every record. One that has another key is an error
    #[arg(long)]
    key: Option<Input>,
    /// Take a field from the column or member NAME; may be repeated
    #[arg(long, value_name = "FIELD=NAME", value_parser = parse_column)]
    column: Vec<(String, String)>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct Hashing {
    /// The hash of every record, as for `secant sign` [default: the record's, or by the size of the
    /// curve]
    #[arg(long, value_parser = parse_hash)]
    hash: Option<Hash>,
}

fn parse_column(argument: &str) -> Result<(String, String), &'static str> {
    let (field, name) = argument
        .split_once('=')
        .ok_or("write the field, = and the column, as in key=pubkey")?;
    Ok((field.into(), name.into()))
}

fn parse_chain(name: &str) -> Result<PublicFormat, &'static str> {
    let format = <PublicFormat as secant::formats::Named>::from_name(name);
    format
        .filter(|format| format.chain().is_some())
        .ok_or("use ethereum or bitcoin")
}

impl Batch {
    pub fn run(self) -> Result<Status, Failure> {
        super::keep_pages();
        match self {
            Self::Sign {
                files,
                hashing,
                scheme,
                signing,
            } => {
                let signing = signing.of(scheme.scheme, Some(SignatureFormat::Raw))?;
                let hashing = scheme.hashing(hashing.hash, None)?;
                let read = |_: &Keys, file: &Input| {
                    let keys = Keys {
                        curve: files.curve.clone(),
                    };
                    Ok(keys.secret_under(&hashing, file)?.0)
                };
                let pins = files.pins(read, hashing.clone())?;
                files.serve(files.output.text()?, false, || {
                    operations::Sign(&pins, signing)
                })
            }
            Self::Verify {
                files,
                hashing,
                scheme,
                verifying,
                only_bad,
                explain,
            } => {
                let policy = verifying.policy(scheme.scheme)?;
                let read = |keys: &Keys, file: &Input| keys.public_for(scheme.scheme, file);
                let pins = files.pins(read, scheme.hashing(hashing.hash, verifying.format)?)?;
                files.serve(files.output.text()?, only_bad, || {
                    Checker::new(&pins, policy, explain)
                })
            }
            Self::Recover {
                files,
                hashing,
                from,
                format,
            } => {
                let recovery = Recovery {
                    format: from,
                    chain: format.and_then(PublicFormat::chain),
                };
                let refuse = |_: &Keys, _: &Input| {
                    Err(Failure::error("recovery takes no --key")
                        .advise("use `secant batch verify`"))
                };
                let pins = files.pins(refuse, recovery.pins(hashing.hash))?;
                files.serve(files.output.text()?, false, || {
                    operations::Recover(Recoverer(&pins, recovery), format)
                })
            }
            Self::Derive { files } => {
                let pins = files.pins(Keys::secret, signing::Hashing::of_ecdsa(None, None))?;
                files.serve(files.output.text()?.secret(), false, || {
                    operations::Derive(&pins)
                })
            }
        }
    }
}

impl Files {
    fn pins<K: Key>(
        &self,
        read: impl Fn(&Keys, &Input) -> Result<K, Failure>,
        hashing: signing::Hashing,
    ) -> Result<Pins<K>, Failure> {
        let curve = self.curve.clone();
        let keys = Keys { curve }.under(&hashing)?;
        let key = self.key.as_ref().map(|file| read(&keys, file));
        let option = |name: &str| format!("--{name}");
        Ok(Pins::new(
            key.transpose()?,
            self.curve.clone(),
            hashing,
            option,
        )?)
    }

    /// Each thread takes a group of lines, answers it, and writes the answers when its turn comes.
    fn serve<O: Operation>(
        &self,
        mut sink: Sink,
        only_bad: bool,
        operation: impl Fn() -> O + Sync,
    ) -> Result<Status, Failure> {
        let names = Names::new(self.column.iter().map(|(field, name)| (&**field, &**name)));
        let names = names.map_err(|cause| Failure::error(cause).about("--column"))?;
        let wanted = operation().wanted(names);
        let names = wanted.names.clone();
        let columns = self.output.has_extension("csv").then_some(O::COLUMNS);
        if let Some(columns) = columns {
            sink.write((columns.join(",") + "\n").as_bytes())?;
        }
        let style = Style { columns, only_bad };

        let threads = ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .spawn_handler(|worker| threads::spawn(|| worker.run()))
            .build();
        let threads =
            threads.map_err(|error| Failure::error(error.to_string()).advise("lower --threads"))?;
        let feed = Feed::start(&self.file, wanted, threads.current_num_threads())?;
        let report = Report::new(sink, self.file.size())?;
        threads.broadcast(|_| {
            let mut operation = operation();
            while let Some(group) = feed.next_group() {
                let written = guarded(|| {
                    let answers = answer(&group.pieces, &names, style, &mut operation);
                    report.write(group.number, group.size(), &answers)
                });
                if let Err(failure) = written {
                    feed.abandon(failure);
                }
            }
        });
        if O::READS_PRIVATE_KEYS && self.key.is_none() {
            sources::mark_secret(&self.file);
        }
        report.finish(feed.outcome())
    }
}

/// Wipes after a thread's `work`. Should that panic, it exits: the other threads would wait for ever.
fn guarded<T>(work: impl FnOnce() -> T) -> T {
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| crate::wiping::wiped(work)));
    outcome.unwrap_or_else(|_| process::exit(Status::Error as i32))
}

/// The answers to the records of some pieces, in order.
pub fn answer(
    pieces: &[Piece],
    names: &Names,
    style: Style,
    operation: &mut impl Operation,
) -> Answers {
    let count = pieces.iter().map(|piece| piece.records.len()).sum();
    // Jobs hold keys, of which a list that grew would leave copies.
    let (mut jobs, mut lines) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for piece in pieces {
        for (number, content) in &piece.records {
            let (id, record) = piece.record(content, names);
            let job = record
                .map_err(Answer::from)
                .and_then(|record| operation.read(&record));
            lines.push((*number, id, job.map(|job| jobs.push(job)).err()));
        }
    }

    // The lines that were answered at once go between those of the jobs.
    let (mut answers, mut lines) = (Answers::new(style), lines.into_iter());
    let mut add_up_to = |answer: Option<Answer<'_>>| {
        for (number, id, early) in lines.by_ref() {
            match early {
                Some(early) => answers.add(number, id, early),
                None => {
                    return answer
                        .into_iter()
                        .for_each(|late| answers.add(number, id, late));
                }
            }
        }
    };
    operation.serve(&jobs, &mut |answer| add_up_to(Some(answer)));
    add_up_to(None);
    answers
}
