//! The Chinese paper's own example, and the salience ranker's independence of the reader.

use std::sync::Arc;

use referent_prose::Format;
use referent_resolver::{Analysis, Cores, Feature, MentionRef, Ranker, Read, Reader, Reading, Settings, Window};

const TABLE_1: &str =
    "示威群眾與警察對峙，他們遊行抗議拆除行動，並與警察發生衝突。部分群眾在衝突中毆打警察，隨後還搶走了他們的槍。";

struct NoReader;

impl Read for NoReader {
    fn read(&self, _: &Window, _: Cores) -> Reading {
        panic!("Chinese salience asked for the reader")
    }
}

fn analysed(text: &str, ranker: Ranker) -> Analysis {
    let mut analysis = Analysis::new(text, Format::Plain, Arc::new(Settings { ranker, ..Settings::default() }));
    analysis.settle(if ranker == Ranker::Salience { &NoReader } else { &Reader }, 1);
    analysis
}

fn anaphors(analysis: &Analysis) -> Vec<MentionRef<'_>> {
    analysis.mentions().filter(|mention| mention.resolution().is_some()).collect()
}

#[test]
fn the_first_pronoun_of_table_1_is_the_crowd_and_the_second_the_police() {
    for ranker in [Ranker::Salience, Ranker::Default] {
        for text in [TABLE_1.into(), hanconv::t2s(TABLE_1)] {
            let analysis = analysed(&text, ranker);
            let answer =
                |anaphor: &MentionRef| hanconv::t2s(anaphor.resolution().unwrap().best.unwrap().antecedent[0].text());
            let answers: Vec<String> = anaphors(&analysis).iter().map(answer).collect();
            assert_eq!(answers, ["示威群众", "警察"], "{ranker:?}");
        }
    }
}

#[test]
fn the_second_pronoun_has_the_feature_vectors_of_table_6() {
    let analysis = analysed(TABLE_1, Ranker::Salience);
    let candidates = anaphors(&analysis)[1].candidates();
    let vector = |words: &str| {
        let named =
            candidates.iter().filter(|scored| scored.mention.is_some_and(|it| hanconv::t2s(it.text()) == words));
        let evidence = named.max_by_key(|scored| scored.mention.unwrap().span()).unwrap().evidence;
        let features = Feature::chinese_paper().iter();
        features.map(|&feature| if evidence[feature] > 0.0 { '1' } else { '0' }).collect::<String>()
    };
    assert_eq!(vector("部分群众"), "00100110000111110");
    // The paper has 00000000000110010. Its bit 16 says that 衝突 recurs, but our dictionary makes 發生衝突 one word.
    assert_eq!(vector("冲突"), "00000000000110000");
    // The paper has 00010110010110010. Its bit 6 calls 警察 plural, though none of its rules for number says so.
    // Its bit 10 comes from a web search for 警察的槍, which our far smaller corpus never has.
    assert_eq!(vector("警察"), "00010010000110010");
}
