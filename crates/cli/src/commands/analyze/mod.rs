mod archive;
mod table_args;

use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use affectarium_analysis::{Error, Exports, Intake, Options, Piece, Report, Rule, Switch, TableOptions};
use affectarium_analysis::{is_hidden, printable, printable_json, unpack};
use affectarium_study::format::Score;
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::collector::{erased, is_data_folder, read_fieldwork};
use table_args::{TableArgs, advice};

/// The progress bar's steps for each file, so that one large zip moves it too.
const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Logs, zips, JATOS exports, folders of these, or tables of ratings (CSV or .xlsx)
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print every number as JSON
    #[arg(long)]
    json: bool,
    /// Write the report as one self-contained HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the report, the plots, the CSV tables, the codebook, method.md, an R script and a Psych-DS zip
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Put the recruiter's ids, which may identify people, in the exported participants.csv, and list whom to approve
    #[arg(long, requires = "export")]
    recruiter_ids: bool,
    /// Write one zip for reviewers: the data, the script, the report and a site to try, with no ids or codes
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    /// The site that has the study's photographs and clips, for the archive [default: the built-in one]
    #[arg(long, value_name = "DIR", requires = "archive")]
    site: Option<PathBuf>,
    /// The study's id or version [default: the version with the most participants]
    #[arg(long, value_name = "ID")]
    study: Option<String>,
    /// Analyse every version of the study together, or every table that has the same columns
    #[arg(long)]
    pool_versions: bool,
    /// Count pilot runs
    #[arg(long)]
    include_pilot: bool,
    /// Count simulated runs
    #[arg(long)]
    include_simulated: bool,
    /// Switch an exclusion rule: incomplete, attention or valence =on|off; too_fast or hidden =SECONDS|off
    #[arg(long = "rule", value_name = "RULE=SETTING", value_parser = rule)]
    rules: Vec<(Rule, Switch)>,
    /// Count this participant whatever the rules say
    #[arg(long, value_name = "ID")]
    keep: Vec<String>,
    /// Leave this participant out
    #[arg(long, value_name = "ID")]
    exclude: Vec<String>,
    /// Compare groups by a background question's id, or by "device", "reduced_motion" or "language"
    #[arg(long, value_name = "ID")]
    by: Option<String>,
    /// Make a scale of some ratings; a minus reverses one. Repeat it for each scale
    #[arg(long = "scale", value_name = "NAME=A,B,-C", value_parser = scale)]
    scales: Vec<Score>,
    /// The lowest and the highest rating of those scales' items, such as 1,7 or -3,3
    #[arg(long, value_name = "LOW,HIGH", value_parser = range, allow_hyphen_values = true, requires = "scales")]
    scale_range: Option<(f64, f64)>,
    #[command(flatten)]
    table: TableArgs,
}

fn rule(text: &str) -> Result<(Rule, Switch), String> {
    let (name, setting) = text.split_once('=').unwrap_or((text, "on"));
    let names = || Rule::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ");
    let rule = Rule::ALL.iter().find(|rule| rule.name() == name.replace('-', "_"));
    let switch = match setting {
        "on" => Switch::On,
        "off" => Switch::Off,
        _ => Switch::Seconds(setting.parse().map_err(|_| "a setting is on, off or a number of seconds")?),
    };
    Ok((*rule.ok_or_else(|| format!("the rules are {}", names()))?, switch))
}

fn scale(text: &str) -> Result<Score, &'static str> {
    let (name, items) = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty())
        .ok_or("write it as in warmth=a,b,-c")?;
    let mut score = Score::default();
    score.id = name.trim().into();
    for item in items.split(',').map(str::trim) {
        let reversed = item.strip_prefix(['-', '−']);
        score.items.push(reversed.unwrap_or(item).into());
        score.reversed.extend(reversed.map(String::from));
    }
    Ok(score)
}

fn range(text: &str) -> Result<(f64, f64), &'static str> {
    let ends = text
        .split_once(',')
        .and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)));
    ends.filter(|&(low, high): &(f64, f64)| low < high && (high - low).is_finite())
        .ok_or("write the lower end first, as in 1,7")
}

impl Args {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        (options.study, options.by) = (self.study.clone(), self.by.clone());
        (options.scales, options.scale_range) = (self.scales.clone(), self.scale_range);
        options.pool_versions = self.pool_versions;
        (options.include_pilot, options.include_simulated) = (self.include_pilot, self.include_simulated);
        options.rules.extend(self.rules.iter().copied());
        options.participants.extend(self.keep.iter().map(|id| (id.clone(), true)));
        for id in &self.exclude {
            let earlier = options.participants.insert(id.clone(), false);
            ensure!(earlier != Some(true), "{id} can't be both kept and excluded");
        }
        Ok(options)
    }
}

/// Every file at or under `paths`. What can't be listed inside a folder is noted, and stops nothing.
fn find(paths: &[PathBuf], intake: &mut Intake) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        fs::metadata(path).with_context(|| format!("can't read {}", path.display()))?;
        let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(&it.file_name().to_string_lossy()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(entry) if entry.depth() == 0 && !entry.file_type().is_dir() => {
                    files.push(entry.into_path())
                }
                Ok(entry) => note_collector(entry.path(), intake),
                Err(error) => intake.add(unreadable(error.path().unwrap_or(path), &error)),
            }
        }
    }
    Ok(files)
}

/// A collector's erased runs stay out, also where a copy has been kept elsewhere.
fn note_collector(folder: &Path, intake: &mut Intake) {
    erased(folder).iter().for_each(|id| intake.withdraw(id.as_str()));
    if is_data_folder(folder) {
        let content = read_fieldwork(folder).map(|it| it.to_json().into()).map_err(|error| error.to_string());
        intake.add(Piece { name: folder.display().to_string(), content });
    }
}

fn unreadable(path: &Path, error: &impl std::fmt::Display) -> Piece {
    Piece { name: path.display().to_string(), content: Err(format!("it can't be read: {error}")) }
}

/// A pipe can't be wound back as a zip needs, so it is copied first.
fn open(path: &Path) -> std::io::Result<File> {
    let file = File::open(path)?;
    if file.metadata()?.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    std::io::copy(&mut std::io::Read::take(file, affectarium_analysis::MAX_FILE_BYTES + 1), &mut copy)?;
    std::io::Seek::rewind(&mut copy).map(|()| copy)
}

fn read(files: &[PathBuf], tables: &TableOptions, intake: &mut Intake) -> Result<()> {
    let style = ProgressStyle::with_template("Reading {wide_bar} {percent}%")?;
    let progress = ProgressBar::new(files.len() as u64 * STEPS).with_style(style);
    for (path, done) in files.iter().zip(0..) {
        let mut pieces = match open(path) {
            Ok(file) => unpack(&path.display().to_string(), BufReader::new(file)),
            Err(error) => {
                intake.add(unreadable(path, &error));
                continue;
            }
        };
        while let Some(piece) = pieces.next() {
            intake.add_with(piece, tables);
            progress.set_position(done * STEPS + (pieces.progress() * STEPS as f64) as u64);
        }
    }
    progress.finish_and_clear();
    Ok(())
}

/// Writes the files, unless one of them was just read as data.
fn save(outputs: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
    for (path, _) in outputs {
        let read = path.canonicalize().is_ok_and(|path| inputs.contains(&path));
        ensure!(!read, "{} is among the files being analysed; write somewhere else", path.display());
    }
    for (path, bytes) in outputs {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
        written.with_context(|| format!("can't write {}", path.display()))?;
    }
    Ok(())
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (options, mut intake) = (args.options()?, Intake::default());
    let tables = args.table.options()?;
    let files = find(&args.paths, &mut intake)?;
    read(&files, &tables, &mut intake)?;
    // Names and reasons quote the files, which must not be able to steer the terminal.
    let say = |line: String| eprintln!("{}", printable(&line));
    intake.skipped().iter().for_each(|it| say(format!("skipped {}: {}", it.file, it.reason)));
    advice(intake.previews(), &tables).into_iter().for_each(say);
    let report = Report::new(&intake, &options).map_err(|error| match error {
        Error::NoRealRuns { .. } => {
            anyhow!("{error}; add --include-simulated or --include-pilot to count them")
        }
        Error::NoData if !intake.skipped().is_empty() => {
            anyhow!("{error} that could be used; the reasons are above")
        }
        _ => error.into(),
    })?;
    let others: Vec<_> =
        intake.cohorts().into_iter().filter(|other| !report.cohorts().contains(other)).collect();
    if !args.pool_versions && !others.is_empty() {
        let poolable = others.iter().any(|other| intake.can_pool(&report.cohorts()[0], other));
        let pooling = if poolable { ", or add --pool-versions" } else { "" };
        say(format!("There are other studies, versions or tables here: choose one with --study{pooling}."));
    }
    let mut outputs = Vec::from_iter(args.html.map(|path| (path, report.document().to_html().into_bytes())));
    if let Some(folder) = &args.export {
        let all = Exports::new(&report, args.recruiter_ids).all();
        outputs.extend(all.into_iter().map(|file| (folder.join(file.name), file.bytes)));
    }
    if let Some(path) = args.archive {
        outputs.push((path, archive::zip(&report, args.site.as_deref())?));
    }
    if !outputs.is_empty() {
        save(&outputs, &files)?;
    }
    if args.json {
        report.notices().into_iter().for_each(say);
        return Ok(writeln!(out, "{}", printable_json(&report.to_json()))?);
    }
    Ok(write!(out, "{}", report.document().to_text())?)
}
