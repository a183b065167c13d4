//! The `secant-lab` command.

use std::{
    env, fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use num_bigint::BigUint;
use secant_lab::{
    Error, Result, checklist,
    measure::Meter,
    report::{self, Results, plots},
    table::{self, EXPERIMENTS},
    trace::{self, Choices},
};

/// The algorithms of five papers on elliptic curves, counted, timed and compared.
///
/// Everything here is variable-time and for study only. Never give it a real secret.
#[derive(Parser)]
#[command(
    name = "secant-lab",
    version,
    after_help = "The lab is variable-time: it is not for real keys."
)]
enum Command {
    /// List what the papers describe and where it is implemented, and then the tables
    List {
        /// Print the rows as an array of {"id", "implemented_in", "note"}
        #[arg(long)]
        json: bool,
    },
    /// Rerun a paper's table, and show its figures beside ours
    Table {
        /// A name from `list`, such as hankerson2000-table7
        name: String,
        /// Print only our figures, in the paper's own rows and columns
        #[arg(long)]
        csv: bool,
    },
    /// Walk through one algorithm on a small curve
    Trace {
        /// An id from `list`, such as hankerson2000/alg-22
        id: String,
        /// toy-prime, toy-binary, toy-koblitz, or a named curve of up to 384 bits (352 if binary)
        #[arg(long)]
        curve: Option<String>,
        /// The scalar, from 0 to n, in decimal or after 0x
        #[arg(long, value_parser = parse_scalar)]
        scalar: Option<BigUint>,
        /// The window's width, from 2 to 8
        #[arg(long)]
        width: Option<usize>,
    },
    /// Write every table, the plots and the verdicts as one HTML page
    Report {
        /// The page to write
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
        /// Also write the plots of counts, as SVG files in this folder
        #[arg(long, value_name = "FOLDER")]
        plots: Option<PathBuf>,
    },
}

fn parse_scalar(text: &str) -> Result<BigUint> {
    let (digits, radix) = text
        .strip_prefix("0x")
        .map_or((text, 10), |digits| (digits, 16));
    BigUint::parse_bytes(digits.as_bytes(), radix).ok_or(Error(
        "expected decimal digits, or hex digits after 0x".into(),
    ))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error(format!("cannot write {path:?}: {error}"))
}

fn write_report(output: &Path, plot_folder: Option<&Path>) -> Result {
    // Find a bad path before the work, and leave an earlier page whole until the new one is ready.
    let is_new = !output.exists();
    fs::OpenOptions::new()
        .append(true)
        .create(true)
        .open(output)
        .map_err(cannot_write(output))?;
    if is_new {
        fs::remove_file(output).map_err(cannot_write(output))?;
    }
    if let Some(folder) = plot_folder {
        fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    }

    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")
        .expect("a valid template");
    let (bar, mut done) = (
        ProgressBar::new(EXPERIMENTS.len() as u64).with_style(style),
        0,
    );
    let results = Results::gather(&Meter::default(), &mut |experiment| {
        bar.set_position(done);
        bar.set_message(experiment.name);
        done += 1;
        if bar.is_hidden() {
            let _ = writeln!(
                io::stderr(),
                "[{done}/{}] {}",
                EXPERIMENTS.len(),
                experiment.name
            );
        }
    });
    bar.finish_and_clear();
    let results = results?;
    let plots = plots::all(&results)?;
    fs::write(output, report::page(&results, &plots)).map_err(cannot_write(output))?;
    for plot in &plots {
        if let Some(path) = plot_folder
            .zip(plot.file)
            .map(|(folder, file)| folder.join(file))
        {
            fs::write(&path, &plot.svg).map_err(cannot_write(&path))?;
        }
    }
    Ok(())
}

fn run(command: Command) -> Result {
    secant::Backend::active()?;
    let text = match command {
        Command::List { json: true } => checklist::to_json(),
        Command::List { json: false } => checklist::to_text(),
        Command::Table { name, csv } => {
            let experiment = table::find(&name)?;
            let table = experiment.run(&Meter::default())?;
            if csv {
                table.to_csv()
            } else {
                format!("{}: {}\n\n{table}", experiment.name, experiment.title)
            }
        }
        Command::Trace {
            id,
            curve,
            scalar,
            width,
        } => trace::run(
            &id,
            Choices {
                curve,
                scalar,
                width,
            },
        )?,
        Command::Report { output, plots } => return write_report(&output, plots.as_deref()),
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let message = match Command::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => format!("secant-lab: {error}"),
        Err(mistake) if mistake.use_stderr() => mistake.to_string(),
        Err(help) => help.exit(),
    };
    // Either kind of message may quote an argument.
    eprintln!("{}", secant::text::fit_to_show(&message, env::args_os()));
    ExitCode::from(2)
}
