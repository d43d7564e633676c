//! The command line. Results go to stdout and messages to stderr.

mod args;
mod bench;
mod check;
mod list;
mod play;
mod record;
mod render;
mod report;
mod run;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use args::{Args, Subcommand};
use clap::{CommandFactory, Parser};

pub fn main() -> ExitCode {
    let args = Args::parse();
    if matches!(args.subcommand, None | Some(Subcommand::Watch(_) | Subcommand::Studio(_))) {
        crate::desktop::close_own_console();
    }
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off,halation=warn"))
        .format(|out, record| match record.level() {
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.as_str().to_lowercase(), record.args()),
        })
        .init();

    let mut out = io::BufWriter::new(io::stdout());
    match dispatch(args, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error:#}");
            crate::desktop::show_fatal_error(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: Args, out: &mut impl Write) -> Result<()> {
    match args.subcommand {
        None => play::play(args.play),
        Some(Subcommand::Watch(args)) => play::watch(args),
        Some(Subcommand::Studio(args)) => play::studio(args),
        Some(Subcommand::Run(args)) => run::run(&args, out),
        Some(Subcommand::Render(args)) => render::render(&args),
        Some(Subcommand::Bench(args)) => bench::bench(&args, out),
        Some(Subcommand::Check) => check::check(out),
        Some(Subcommand::Rules { name }) => list::rules(name.as_deref(), out),
        Some(Subcommand::Challenges { name }) => list::challenges(name.as_deref(), out),
        Some(Subcommand::Looks { name }) => list::looks(name.as_deref(), out),
        Some(Subcommand::Effects { name }) => list::effects(name.as_deref(), out),
        Some(Subcommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "halation", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// On Ctrl+C, or a request to end, takes any half-written file away too.
fn tidy_up_if_interrupted() {
    _ = ctrlc::set_handler(|| crate::disk::files::Scratch::remove_all_and(|| crate::desktop::exit_at_once(130)));
}
