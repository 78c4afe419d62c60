//! `referent cast`: drafts the cast for the writer to correct.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::Args;
use referent_resolver::{Analysis, Category, Character, Gender, Kind, Language, MentionRef};
use serde::Serialize;

use super::books::{Book, Books};
use crate::{
    files,
    project::{CONFIG_FILE, Config, Outside, config_file, resolved},
};

#[derive(Args)]
pub struct Arguments {
    /// The chapters, in order. Without any, the manuscript that referent.toml names
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Leave out those mentioned fewer times than this
    #[arg(long, default_value_t = 2, value_name = "COUNT")]
    least: usize,
    /// Add the characters that referent.toml lacks to it, instead of printing them
    #[arg(long)]
    write: bool,
}

#[derive(Serialize)]
struct Cast {
    cast: [Character; 1],
}

pub fn run(arguments: &Arguments, outside: Outside) -> Result<ExitCode> {
    let mut books = Books::new(outside);
    let (project, manuscript) =
        books.project_of(arguments.files.first().map_or(Path::new("-"), PathBuf::as_path))?.clone();
    let given = if arguments.files.is_empty() { manuscript } else { arguments.files.clone() };
    ensure!(!given.is_empty(), "name the files to read, or list them as `manuscript` in {CONFIG_FILE}");
    let book = Book {
        project,
        chapters: given.iter().map(|file| resolved(file)).collect(),
        wanted: given.into_iter().enumerate().collect(),
    };
    let analysis = book.read()?;

    let is_new = |character: &Character| {
        !arguments.write || book.project.config.cast.iter().all(|known| known.name != character.name)
    };
    let entries = characters(&analysis, arguments.least).into_iter().filter(|(character, _)| is_new(character));
    let entry = |(character, count)| {
        anyhow::Ok(format!("# {count} mentions\n{}", toml::to_string(&Cast { cast: [character] })?))
    };
    let draft = entries.map(entry).collect::<Result<Vec<_>>>()?.join("\n");
    if !arguments.write {
        return super::write_output(None, &draft);
    }
    let file = book.project.root.as_deref().and_then(config_file).unwrap_or_else(|| CONFIG_FILE.into());
    let text = format!("{}\n\n{draft}", if file.exists() { files::read(&file)? } else { String::new() }.trim_end());
    ensure!(
        toml::from_str::<Config>(&text).is_ok(),
        "cannot add to the cast in {}: write it as [[cast]] tables",
        file.display()
    );
    super::write_output(Some(&file), text.trim_start())
}

/// The people with names, most mentioned first, each with their number of mentions.
fn characters(analysis: &Analysis, least: usize) -> Vec<(Character, usize)> {
    let chains = analysis.named_chains();
    let character = |chain: &Vec<MentionRef>| {
        let (entity, names) = (chain[0].entity(), chain.iter().filter(|mention| mention.kind() == Kind::Name));
        let people = names.clone().filter(|name| name.category() == Some(Category::Person)).count();
        // An alias in the cast always means this character, so one that others bear too is left out.
        let is_own = |alias: &&str| {
            *alias != entity.name() && !names.clone().any(|name| name.name_text() == *alias && name.is_shared_name())
        };
        let pronouns = match (entity.gender(), chain[0].language()) {
            (Some((Gender::Male, _)), language) => ["he", "他", "he"][language as usize],
            (Some((Gender::Female, _)), Language::Korean) => "그녀",
            (Some((Gender::Female, _)), language) => ["she", "她"][language as usize],
            (None, _) => "",
        };
        let aliases = entity.aliases_in(chain).into_iter().filter(is_own).map(String::from).collect();
        (chain.len() >= least && 2 * people >= names.count())
            .then(|| (Character { name: entity.name(), aliases, pronouns: pronouns.into() }, chain.len()))
    };
    chains.iter().filter_map(character).collect()
}
