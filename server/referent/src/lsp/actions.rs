//! Code actions: rewrite a pronoun, or correct what we made of it or of a name.

use referent_resolver::{Category, Edit, Entity, Kind, MentionRef, Renaming, Sense};
use tower_lsp_server::ls_types::*;

use super::{
    commands::{Arguments, Wish, own_words},
    diagnostics::diagnostic,
    edits::workspace_edit,
    pins::pinnable,
    view::View,
};

/// How many referents a pronoun can be pinned to, and how many characters a name can be joined with.
const MOST_OFFERED: usize = 6;
/// A reading less likely than this is offered as a replacement only if a finding names it.
const WORTH_WRITING: f32 = 0.05;

struct Actions<'a> {
    view: &'a View<'a>,
    mention: MentionRef<'a>,
    /// The finding here, which makes every action a quick fix.
    diagnostic: Option<Diagnostic>,
    list: Vec<CodeAction>,
}

pub fn actions<'a>(view: &'a View<'a>, mention: MentionRef<'a>) -> Vec<CodeAction> {
    let mut findings = view.project.findings(view.analysis, mention.part()).into_iter();
    let finding = findings.find(|(finding, _)| finding.anaphor == mention);
    let diagnostic = finding.as_ref().map(|(finding, severity)| diagnostic(view, finding, *severity));
    let mut actions = Actions { view, mention, diagnostic, list: Vec::new() };
    if let Some(edit) = finding.as_ref().and_then(|(finding, _)| finding.correction()) {
        actions.edit(view.locale.change_to(&edit.text), edit);
    }
    let (rule, named) = finding.map(|(finding, _)| (finding.problem.rule(), finding.candidates)).unzip();
    match mention.resolution() {
        Some(resolution) => {
            let likely = resolution
                .best
                .into_iter()
                .chain(resolution.others.into_iter().filter(|sense| sense.probability >= WORTH_WRITING));
            let senses = distinct(named.into_iter().flatten().chain(likely));
            senses
                .iter()
                .filter(|_| !mention.is_original())
                .filter_map(|sense| mention.replacement(sense))
                .for_each(|edit| actions.edit(view.locale.replace_with(&edit.text), edit));
            actions.pins(senses);
        }
        None if mention.kind() != Kind::Pronoun => actions.identities(),
        None => {}
    }
    if let Some(rule) = rule {
        actions.command(view.locale.ignore_finding(), Wish::Ignore { rule });
    }
    actions.list
}

/// The first sense of each entity that has an antecedent.
pub fn distinct<'a>(senses: impl Iterator<Item = Sense<'a>>) -> Vec<Sense<'a>> {
    let mut kept: Vec<Sense> = Vec::new();
    for sense in senses.filter(|sense| !sense.antecedent.is_empty()) {
        kept.extend(kept.iter().all(|known| known.entity != sense.entity).then_some(sense));
    }
    kept
}

impl<'a> Actions<'a> {
    fn add(&mut self, title: String, usual: CodeActionKind, action: CodeAction) {
        let kind = Some(if self.diagnostic.is_some() { CodeActionKind::QUICKFIX } else { usual });
        self.list.push(CodeAction {
            title,
            kind,
            diagnostics: self.diagnostic.clone().map(|diagnostic| vec![diagnostic]),
            ..action
        });
    }

    fn edit(&mut self, title: String, edit: Edit) {
        let edit = Some(workspace_edit(self.view, vec![Renaming { edit, is_certain: true }]));
        self.add(title, CodeActionKind::REFACTOR_REWRITE, CodeAction { edit, ..Default::default() });
    }

    fn command(&mut self, title: String, wish: Wish) {
        let command = Some(Arguments { at: self.view.pointer(&self.mention), wish }.command(&title));
        self.add(title, CodeActionKind::REFACTOR, CodeAction { command, ..Default::default() });
    }

    fn pins(&mut self, likely: Vec<Sense<'a>>) {
        let (word, locale) = (self.mention.text(), self.view.locale);
        for sense in pinnable(self.mention, likely).into_iter().take(MOST_OFFERED) {
            self.command(locale.pin_to(word, sense.entity.name()), Wish::pin(Some(&sense)));
        }
        self.command(locale.pin_to_nothing(word), Wish::pin(None));
    }

    fn identities(&mut self) {
        let (mention, entity) = (self.mention, self.mention.entity());
        if mention.kind() != Kind::Name && mention.category() != Some(Category::Person) {
            return;
        }
        let gender = |entity: Entity| entity.gender().map(|(gender, _)| gender);
        let is_person = |mention: &MentionRef| mention.category() == Some(Category::Person);
        let could_be = |chain: &&Vec<MentionRef>| {
            let other = chain[0].entity();
            other != entity
                && chain.iter().any(is_person) == is_person(&mention)
                && gender(other).zip(gender(entity)).is_none_or(|(a, b)| a == b)
        };
        let (words, label, locale) = (own_words(&mention), entity.name(), self.view.locale);
        let reaches = if mention.kind() == Kind::Name { &[false, true][..] } else { &[false] };
        for &from_here in reaches {
            let title = |claim: String| if from_here { locale.onwards(claim) } else { claim };
            let other =
                entity.aliases().into_iter().map(String::from).chain([label.clone()]).rfind(|alias| alias != words);
            if let Some(other) = other.filter(|_| entity.is_named()) {
                self.command(title(locale.is_different(words, &other)), Wish::Different { other, from_here });
            } else if from_here {
                self.command(
                    title(locale.is_somebody_else(words)),
                    Wish::Different { other: label.clone(), from_here },
                );
            }
            for chain in self.view.analysis.named_chains().iter().filter(could_be).take(MOST_OFFERED) {
                let other = chain[0].entity().name();
                self.command(title(locale.is_same(words, &other)), Wish::Same { other, from_here });
            }
        }
    }
}
