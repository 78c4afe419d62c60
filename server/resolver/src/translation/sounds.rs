//! How a name sounds, roughly enough that it sounds the same in all our scripts.

use deunicode::deunicode;

/// The classes of a word's consonants: "Jones", 琼斯 and 존스 are all `sns`.
pub(super) fn sound(word: &str) -> String {
    const SPELLINGS: [(&str, &str); 9] = [
        ("ch", "s"),
        ("gh", ""),
        ("ng", "n"),
        ("qu", "kw"),
        ("ce", "se"),
        ("ci", "si"),
        ("cy", "si"),
        ("ph", "f"),
        ("er ", "l"),
    ];
    // In a name, 卡 has its second reading.
    let latin = deunicode(&word.replace('卡', "ka")).to_ascii_lowercase();
    let letters = SPELLINGS.iter().fold(latin, |latin, (from, to)| latin.replace(from, to)).into_bytes();
    let class = |(at, letter): (usize, &u8)| match letter {
        b'b' | b'p' | b'f' | b'v' => Some('p'),
        b'd' | b't' => Some('t'),
        b'g' | b'k' | b'c' => Some('k'),
        b's' | b'z' | b'j' | b'x' | b'q' => Some('s'),
        b'm' | b'n' => Some('n'),
        // An r that closes its syllable is seldom written in Chinese or Korean.
        b'r' if !letters.get(at + 1).is_some_and(|next| b"aeiouy".contains(next)) => None,
        b'l' | b'r' => Some('l'),
        _ => None,
    };
    let mut classes: Vec<char> = letters.iter().enumerate().filter_map(class).collect();
    classes.dedup();
    classes.into_iter().collect()
}

/// The sounds of a name's words, and of all of it.
pub(super) fn sounds(name: &str) -> Vec<String> {
    let mut sounds: Vec<String> = name.split([' ', '·']).chain([name]).map(sound).collect();
    sounds.retain(|sound| !sound.is_empty());
    sounds.dedup();
    sounds
}

/// From 0 to 1, by the classes that two sounds have in the same order. Short sounds are alike by chance.
pub(super) fn likeness(a: &str, b: &str) -> f32 {
    let mut shared = vec![0; b.len() + 1];
    for ours in a.bytes() {
        let mut diagonal = 0;
        for (at, theirs) in b.bytes().enumerate() {
            let longest = if ours == theirs { diagonal + 1 } else { shared[at].max(shared[at + 1]) };
            diagonal = std::mem::replace(&mut shared[at + 1], longest);
        }
    }
    shared[b.len()] as f32 / (a.len().max(b.len()) as f32 + 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_sounds_the_same_in_each_script() {
        for names in
            [["Jones", "琼斯", "존스"], ["Peter", "皮特", "피터"], ["Xiangzi", "祥子", "샹쯔"], ["Tom", "湯姆", "톰"]]
        {
            assert_eq!(names.map(sound), [names[0]; 3].map(sound));
        }
        assert!(likeness(&sound("Kavanaugh"), &sound("卡瓦诺")) > likeness(&sound("Kavanaugh"), &sound("福特")));
    }
}
