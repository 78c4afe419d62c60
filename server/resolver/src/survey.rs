//! The mentions of one segment. A survey depends on the segment's window and on nothing else.

use std::cmp::Reverse;

use crate::{
    Window,
    cast::Name,
    language::{Grammar, Joint},
    mention::{Category, Class, Form, Gender, Mention, Place, Role},
    reader::{Reading, Sighting},
    sentence::{ends_clause, sentences},
    text::{Span, code_spans, fingerprint, simplify},
};

/// A token is tried as a mention's head from this probability on, by its role or by a link to it.
const POSSIBLE: f32 = 0.12;
const WANTED: f32 = 0.02;

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub text: String,
    /// In the order of their heads.
    pub mentions: Vec<Mention>,
    /// The place that the next segment starts at.
    pub extent: Place,
    /// How many bytes before the segment its window showed the reader.
    pub context: usize,
    /// What the wording says about the gender of the names with these keys.
    pub gender_clues: Vec<(u64, Gender)>,
}

impl Survey {
    pub fn new(window: &Window, reading: &Reading) -> Self {
        let text = window.text[window.segment].to_owned();
        let simple = simplify(&text);
        let sentences = sentences(&simple);
        let grammar = window.language.grammar(&simple, &sentences);

        let mut found = Found { mentions: Vec::new(), taken: vec![false; text.len()] };
        for span in code_spans(&simple) {
            let name = Name::single(&simple[span]);
            found.add(Mention::named(span, span, name, Some(Category::Artifact)), last_token(reading, span));
        }
        // What looks like a pronoun may be part of a name, as 伊 is in 邱伊翎, and then the reader sees no mention in it.
        let pronouns = grammar.pronouns().into_iter().map(|mention| (last_token(reading, mention.head), mention));
        let (sure, doubtful): (Vec<_>, Vec<_>) =
            pronouns.partition(|(sighting, _)| sighting.is_none_or(|seen| seen.impression.mention > POSSIBLE));
        sure.into_iter().for_each(|(sighting, mention)| found.add(mention, sighting));
        found.add_phrases(&*grammar, reading, &sentences, &doubtful);
        doubtful.into_iter().for_each(|(sighting, mention)| found.add(mention, sighting));

        found.add_coordinations(&*grammar, &simple);

        let mut mentions = found.mentions;
        mentions.sort_by_key(|mention| mention.head);
        mentions.shrink_to_fit();
        let extent = set_places(&mut mentions, &simple, &sentences);
        set_wordings(&mut mentions, &simple);
        let gender_clues = pronoun_clues(&mentions);
        Self { text, mentions, extent, context: window.segment.start(), gender_clues }
    }

    /// Whether the reader thinks that some anaphor's antecedent is in the next segment.
    pub fn points_ahead(&self) -> bool {
        let mut links = self
            .mentions
            .iter()
            .filter(|mention| mention.anaphor().is_some())
            .flat_map(|mention| &mention.impression.links);
        links.any(|link| link.probability > 0.2 && link.start as isize >= self.text.len() as isize)
    }
}

/// Mentions whose heads do not overlap.
struct Found {
    mentions: Vec<Mention>,
    taken: Vec<bool>,
}

impl Found {
    fn add(&mut self, mut mention: Mention, sighting: Option<&Sighting>) {
        let head = &mut self.taken[mention.head.range()];
        if head.is_empty() || head.contains(&true) {
            return;
        }
        head.fill(true);
        if let Some(sighting) = sighting {
            (mention.role, mention.impression) = (sighting.role, sighting.impression.clone());
        }
        self.mentions.push(mention);
    }

    /// Adds the noun phrases that the reader saw. Where several tokens claim one head, the surest has it.
    fn add_phrases(
        &mut self,
        grammar: &dyn Grammar,
        reading: &Reading,
        sentences: &[Span],
        pronouns: &[(Option<&Sighting>, Mention)],
    ) {
        let is_possible = |sighting: &&Sighting| sighting.impression.mention > POSSIBLE || sighting.wanted > WANTED;
        let mut sightings: Vec<&Sighting> = reading.0.iter().filter(is_possible).collect();
        sightings.sort_by(|a, b| (b.impression.mention + b.wanted).total_cmp(&(a.impression.mention + a.wanted)));
        for sighting in sightings {
            let last = sighting.anchor.end() - 1;
            let sentence = sentences[sentences.partition_point(|sentence| sentence.end() <= last)];
            if !self.taken[last]
                && let Some(mention) = grammar.phrase(sighting, sighting.reach.clamp_to(sentence))
                && pronouns.iter().all(|(_, pronoun)| {
                    !pronoun.head.overlaps(mention.head) || mention.name().is_some() && !pronoun.head.contains(last)
                })
            {
                self.add(mention, Some(sighting));
            }
        }
    }
}

impl Found {
    /// Adds the lists of noun phrases that are not mentions yet: "Ann and Tom", and "미국, 한국, 일본".
    fn add_coordinations(&mut self, grammar: &dyn Grammar, text: &str) {
        let mut parts: Vec<&Mention> =
            self.mentions.iter().filter(|mention| mention.form != Form::Coordination).collect();
        parts.sort_by_key(|mention| (mention.span.start(), Reverse(mention.span.end())));
        parts.dedup_by(|inner, outer| outer.span.overlaps(inner.span));
        let joint = |a: &Mention, b: &Mention| grammar.joint(Span::new(a.span.end(), b.span.start()));
        let is_parallel = |a: &Mention, b: &Mention| {
            a.name().is_some() && b.name().is_some() && a.traits.category == b.traits.category
        };
        let mut lists = Vec::new();
        // In "saw Ann, and Tom left" the conjunction joins clauses, which a change from object to subject shows.
        let continues = |a: &&Mention, b: &&Mention| {
            let joins_clauses = a.role != Role::Subject && b.role == Role::Subject;
            joint(a, b).is_some_and(|joint| if joint.is_weak { is_parallel(a, b) } else { !joins_clauses })
        };
        for list in parts.chunk_by(continues) {
            let joints: Vec<Joint> = list.windows(2).filter_map(|pair| joint(pair[0], pair[1])).collect();
            let last =
                joints.iter().rposition(|joint| !joint.is_weak).or((joints.len() >= 2).then(|| joints.len() - 1));
            if let Some(last) = last {
                let mut whole = Mention::coordination(list[0].span.join(list[last + 1].span), joints[last].span, text);
                (whole.role, whole.traits.category) = (list[0].role, list[0].traits.category);
                lists.push(whole);
            }
        }
        for whole in lists {
            let seen =
                self.mentions.iter_mut().find(|seen| seen.form == Form::Coordination && whole.span.covers(seen.head));
            match seen {
                Some(seen) => (seen.span, seen.traits) = (seen.span.join(whole.span), whole.traits),
                None => self.add(whole, None),
            }
        }
    }
}

/// The token that holds the last character of `span`.
fn last_token(reading: &Reading, span: Span) -> Option<&Sighting> {
    reading.0.get(reading.0.partition_point(|sighting| sighting.anchor.end() < span.end()))
}

/// Numbers the paragraph, sentence and clause of each mention, and returns the place after the text.
fn set_places(mentions: &mut [Mention], text: &str, sentences: &[Span]) -> Place {
    let mut mentions = mentions.iter_mut().peekable();
    let mut place = Place::default();
    for &sentence in sentences {
        for (at, c) in text[sentence].char_indices() {
            if let Some(mention) = mentions.next_if(|mention| mention.head.start() <= sentence.start() + at) {
                mention.place = place;
            }
            place.clause += i32::from(ends_clause(c));
        }
        place = place + Place { paragraph: i32::from(text[sentence].ends_with('\n')), sentence: 1, clause: 1 };
    }
    place
}

fn set_wordings(mentions: &mut [Mention], text: &str) {
    let pronouns: Vec<Span> =
        mentions.iter().filter(|mention| !mention.is_noun_phrase()).map(|mention| mention.span).collect();
    for mention in mentions {
        let is_plain = !pronouns.iter().any(|&pronoun| mention.span.covers(pronoun));
        mention.wording = is_plain.then(|| fingerprint(&text[mention.span].to_lowercase()));
    }
}

/// A gendered pronoun that the reader links firmly to a name is a clue to that name's gender.
fn pronoun_clues(mentions: &[Mention]) -> Vec<(u64, Gender)> {
    let clue = |pronoun: &Mention| {
        let gender = pronoun.traits.gender.filter(|_| pronoun.anaphor().is_some_and(|a| a.class == Class::Personal))?;
        let link = pronoun.impression.links.iter().find(|link| link.probability > 0.5)?;
        let start = usize::try_from(link.start).ok()?;
        let token = Span::new(start, start + usize::from(link.length));
        Some((mentions.iter().find(|mention| mention.head.overlaps(token))?.name()?.key(), gender))
    };
    mentions.iter().filter_map(clue).collect()
}
