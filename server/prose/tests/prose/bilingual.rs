//! XLIFF, TMX and PO.

use referent_prose::{Format, SourceSpan};

use crate::{check, open, prose};

/// Checks both running texts, and the units as `source = target`, with `~` for a fuzzy one.
#[track_caller]
fn check_sides(name: &str, file: &str, [source, target]: [&str; 2], units: &[&str]) {
    let format: Format = name.parse().unwrap();
    let sides = [format.source_side().unwrap(), format].map(|format| open(format, file));
    assert_eq!(sides.each_ref().map(prose), [source, target]);
    assert!(sides[0].units().eq(sides[1].units()));
    let text = |side: usize, span: SourceSpan| sides[side].prose(sides[side].prose_between(span));
    let found = sides[1].units().map(|unit| {
        let target = unit.target.map_or("none".into(), |span| text(1, span));
        format!("{} {} {target}", text(0, unit.source), if unit.is_fuzzy { '~' } else { '=' })
    });
    assert_eq!(found.collect::<Vec<_>>(), units);
    assert_eq!(format.flaw(file), None);
}

#[test]
fn xliff_1_reads_through_inline_codes_and_leaves_out_suggestions() {
    let file = r#"<?xml version="1.0"?><x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:1.2"><x:file><x:body>
        <trans-unit restype="x-gettext-domain-header"><source>Language: zh</source></trans-unit>
        <x:trans-unit id="1"><x:source>Chapter One</x:source><x:target state="needs-review-translation">第一章</x:target>
          <x:note>She</x:note><x:alt-trans><x:source>He</x:source><x:target>他</x:target></x:alt-trans></x:trans-unit>
        <trans-unit id="2"><source>Ann came. She sat.</source>
          <seg-source><mrk mtype="seg" mid="1"><g id="1">Ann</g> came.</mrk> <mrk mtype="seg" mid="2">She sat.</mrk></seg-source>
          <target><mrk mtype="seg" mid="2">她<mrk mtype="x-sdl-deleted">没</mrk>坐下。</mrk><mrk mtype="seg" mid="1"/></target></trans-unit>
        <trans-unit id="3"><source><bpt id="1">&lt;b></bpt>Tom &amp; Sue<ept id="1">&lt;/b></ept> said</source>
          <target><![CDATA[<b>汤姆</b>说]]></target></trans-unit>
        <trans-unit id="4"><source>they<x id="1" ctype="lb"/>left.</source><target_state="final">他们走了。</target></trans-unit>
        <trans-unit id="5"><source>End.</source><target> </target></trans-unit></x:body></x:file></x:xliff>"#;
    check_sides(
        "xliff",
        &file.replace('_', "\u{a0}"),
        ["Chapter One\nAnn came. She sat.\nTom & Sue said they left.\nEnd.\n", "第一章\n她坐下。\n汤姆说他们走了。\n"],
        &[
            "Chapter One ~ 第一章",
            "Ann came. = none",
            "She sat. = 她坐下。",
            "Tom & Sue said = 汤姆说",
            "they left. = 他们走了。",
            "End. = none",
        ],
    );
}

#[test]
fn xliff_2_joins_the_segments_of_a_unit() {
    let file = r#"<xliff version="2.0"><file><unit id="1"><mtc:matches><mtc:match><source>He</source><target>그</target>
        </mtc:match></mtc:matches><notes><note>He</note></notes><originalData><data id="d">it</data></originalData>
        <segment><source><pc id="1">Ann</pc> came.</source><target>앤이 왔다.</target></segment>
        <ignorable><source> </source></ignorable>
        <segment state="initial"><source>She<ph id="2"/> sat.</source><target>그녀는 앉았다.</target></segment></unit></file></xliff>"#;
    let units = ["Ann came. = 앤이 왔다.", "She sat. ~ 그녀는 앉았다."];
    check_sides("xliff", file, ["Ann came. She sat.\n", "앤이 왔다. 그녀는 앉았다.\n"], &units);
}

#[test]
fn the_header_of_a_tmx_file_tells_its_source() {
    let file = r#"<tmx><header srclang="EN-us"/><body><tu><prop type="x">He</prop><tuv xml:lang="fr"><seg>Anne</seg></tuv>
        <tuv xml:lang="zh-CN"><seg>安来了。</seg></tuv>
        <tuv xml:lang="en"><seg>Ann<ph>{\note <sub>Tom told me.</sub>}</ph> came.</seg></tuv></tu>
        <tu><tuv lang="en-US"><seg>End.</seg></tuv></tu></body></tmx>"#;
    check_sides(
        "tmx",
        file,
        ["Ann came.\nTom told me.\nEnd.\n", "安来了。\n"],
        &["Ann came. = 安来了。", "End. = none"],
    );
}

#[test]
fn po_pairs_plurals_and_leaves_out_its_header_and_obsolete_entries() {
    let file = r#"msgid ""
msgstr "Language: zh\n"

#, fuzzy, c-format
#| msgid "He"
msgctxt "it"
msgid ""
"Ann said \"%s\" and <b>le"
"ft</b>.\n"
msgstr "安走了。"
msgid "One cat"
msgid_plural "%d cats"
msgstr[0] "一只猫"
msgstr[1] "几只猫"

#, fuzzy
#~ msgid "He"
#~ msgstr "他"

msgid "End."
msgstr ""
"#;
    check_sides(
        "po",
        &file.replace('\n', "\r\n"),
        ["Ann said \"`%s`\" and left.\nOne cat\n`%d` cats\nEnd.\n", "安走了。\n一只猫\n几只猫\n"],
        &["Ann said \"`%s`\" and left. ~ 安走了。", "One cat = 一只猫", "`%d` cats = 几只猫", "End. = none"],
    );
}

#[test]
fn a_half_typed_target_loses_nothing_outside_itself() {
    for half in ["<g id=\"", "<g", "<ph>", "<!--", "<![CDATA[", "&", "</", "<mrk mtype='seg'>"] {
        let unit = |text: &str| format!("<trans-unit id=\"1\"><source>A.</source><target>{text}</target></trans-unit>");
        let file = unit(&format!("Ann came. {half} She sat.")) + &unit("<![CDATA[Tom]]><!-- it --> left.");
        let prose = prose(&open("xliff".parse().unwrap(), &file));
        assert!(prose.starts_with("Ann came. ") && prose.ends_with("She sat.\nTom left.\n"), "{half}: {prose}");
    }
    check(
        "po".parse().unwrap(),
        "msgid \"A.\"\nmsgstr \"Ann came.\nmsgid \"B.\"\nmsgstr \"Tom left.\"",
        "Ann came.\nTom left.\n",
    );
}

#[test]
fn declared_entities_are_never_expanded() {
    let file = r#"<!DOCTYPE xliff [<!ENTITY a "he he"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.txt">]>
        <xliff><trans-unit><source>a</source><target>&b; and &c; &#x4ed6;</target></trans-unit></xliff>"#;
    check("xliff".parse().unwrap(), file, "`&b;` and `&c;` 他\n");
}
