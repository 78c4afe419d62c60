//! Every message, in English, Simplified Chinese, Traditional Chinese and Korean.
//!
//! A Korean particle depends on the sound before it, so only those that never change, such as 의, follow a placeholder.

use std::fmt::Display;

use super::Locale;

/// Makes each message a method of [`Locale`]. It does not compile if a wording is missing, or leaves out an argument.
macro_rules! catalogue {
    ($($name:ident $arguments:tt { $en:literal $hans:literal $hant:literal $ko:literal })*) => {
        impl Locale {
            $(catalogue!(@method $name $arguments $en $hans $hant $ko);)*
        }
    };
    (@method $name:ident ($($argument:ident),*) $en:literal $hans:literal $hant:literal $ko:literal) => {
        pub fn $name(self, $($argument: impl Display),*) -> String {
            match self {
                Self::English => format!($en, $($argument = $argument),*),
                Self::Simplified => format!($hans, $($argument = $argument),*),
                Self::Traditional => format!($hant, $($argument = $argument),*),
                Self::Korean => format!($ko, $($argument = $argument),*),
            }
        }
    };
}

catalogue! {
    // Joining
    listed(a, b) { "{a}, {b}" "{a}、{b}" "{a}、{b}" "{a}, {b}" }
    either(a, b) { "{a} or {b}" "{a}或{b}" "{a}或{b}" "{a} 또는 {b}" }
    both(a, b) { "{a} and {b}" "{a}、{b}" "{a}、{b}" "{a}, {b}" }
    qualified(text, note) { "{text} ({note})" "{text}（{note}）" "{text}（{note}）" "{text}({note})" }

    // Findings
    ambiguous(word, names) {
        "“{word}” could mean {names}"
        "“{word}”指代不明，可能指{names}"
        "「{word}」指涉不明，可能指{names}"
        "‘{word}’의 대상이 모호합니다: {names}"
    }
    no_antecedent(word) {
        "nothing before “{word}” says what it means"
        "前文没有交代“{word}”指什么"
        "前文沒有交代「{word}」指什麼"
        "‘{word}’의 대상이 앞에 나오지 않습니다"
    }
    distant(word, names, sentences) {
        "“{word}” seems to mean {names}, last mentioned {sentences} sentences ago"
        "“{word}”似乎指{names}，但上次提到已是 {sentences} 句之前"
        "「{word}」似乎指{names}，但上次提到已是 {sentences} 句之前"
        "‘{word}’의 대상으로 보이는 {names}의 마지막 언급이 {sentences}문장 전입니다"
    }
    wrong_gender(word, names) {
        "“{word}” does not fit the gender or pronouns of {names}"
        "“{word}”与{names}的性别或所用代词不符"
        "「{word}」與{names}的性別或所用代名詞不符"
        "{names}의 성별이나 대명사와 맞지 않는 표현입니다: ‘{word}’"
    }
    wrong_number(word, names) {
        "“{word}” is singular, but it seems to mean {names}"
        "“{word}”是单数，却似乎指{names}"
        "「{word}」是單數，卻似乎指{names}"
        "단수 표현인 ‘{word}’의 대상이 여럿으로 보입니다: {names}"
    }
    wrong_animacy(word, names) {
        "“{word}” is for things, but it seems to mean {names}"
        "“{word}”用于事物，却似乎指{names}"
        "「{word}」用於事物，卻似乎指{names}"
        "사물에 쓰는 ‘{word}’의 대상이 사람으로 보입니다: {names}"
    }
    vague(word) {
        "“{word}” points at a whole statement; add a noun to say which part"
        "“{word}”指向整句话；请加一个名词，说明指的是哪一部分"
        "「{word}」指向整句話；請加一個名詞，說明指的是哪一部分"
        "‘{word}’의 대상이 문장 전체입니다. 명사를 덧붙여 어느 부분인지 밝혀 주세요"
    }

    // Translations
    meaning(word, names) { "“{word}” ({names})" "“{word}”（{names}）" "「{word}」（{names}）" "‘{word}’({names})" }
    quoted(word) { "“{word}”" "“{word}”" "「{word}」" "‘{word}’" }
    contradicts_source(word, original, kind) {
        "“{word}” stands for {original}, which is {kind} in the source"
        "“{word}”与原文不符：原文的{original}是{kind}"
        "「{word}」與原文不符：原文的{original}是{kind}"
        "‘{word}’의 쓰임이 원문과 다릅니다. 원문의 {original}: {kind}"
    }
    other_person(words, original) {
        "{words} is somebody other than the source's {original}"
        "{words}与原文的{original}不是同一个人"
        "{words}與原文的{original}不是同一個人"
        "원문과 다른 사람을 가리킵니다. 번역: {words}, 원문: {original}"
    }
    chosen_person(word, original) {
        "“{word}” settles what the source leaves open: {original}"
        "“{word}”选定了一种理解，但原文有歧义：{original}"
        "「{word}」選定了一種理解，但原文有歧義：{original}"
        "‘{word}’의 대상이 원문에서는 모호합니다: {original}"
    }
    chosen_gender(word, original) {
        "“{word}” gives a gender that the source does not: {original}"
        "“{word}”表明了性别，但原文没有：{original}"
        "「{word}」表明了性別，但原文沒有：{original}"
        "‘{word}’의 성별이 원문에는 나오지 않습니다: {original}"
    }
    in_the_source(name) { "In the source: {name}" "原文指：{name}" "原文指：{name}" "원문: {name}" }
    source_stays() {
        "The source of a translation is not renamed. Rename from the target."
        "原文不作重命名，请在译文中操作。"
        "原文不會重新命名，請在譯文中操作。"
        "원문의 이름은 바꾸지 않습니다. 번역문에서 바꿔 주세요."
    }

    // Report pages
    cast() { "Cast" "人物" "人物" "등장인물" }
    times_mentioned() { "Mentions" "提及次数" "提及次數" "언급" }
    where_in_text() { "From start to end" "在全文中的位置" "在全文中的位置" "처음부터 끝까지" }
    more(count) { "{count} more" "另有 {count} 个" "另有 {count} 個" "{count}개 더 보기" }
    page_key() {
        "One colour is one chain. A dotted pronoun is in doubt, and has our guess after it. Point at a word to see who it is, or click it to outline its chain."
        "同一种颜色表示同一指代链。带点线的代词存疑，其后是推测的对象。鼠标指向词语可查看所指，点击可标出整条链。"
        "同一種顏色表示同一指涉鏈。帶點線的代名詞存疑，其後是推測的對象。滑鼠指向詞語可查看所指，點選可標出整條鏈。"
        "같은 색은 같은 대상입니다. 점선이 그어진 대명사는 불확실하며, 뒤에 추정한 대상이 적혀 있습니다. 단어를 가리키면 대상이 보이고, 누르면 같은 대상이 모두 표시됩니다."
    }
    source() { "Source" "原文" "原文" "원문" }
    target() { "Translation" "译文" "譯文" "번역" }
    compared(findings, percent) {
        "Findings: {findings}. Compared: {percent} of the translation."
        "问题：{findings} 处。已核对译文的 {percent}。"
        "問題：{findings} 處。已核對譯文的 {percent}。"
        "문제: {findings}건. 대조한 번역: {percent}."
    }
    no_translation() {
        "Not checked: no finished translation of this was found."
        "未核对：没有找到这部分的定稿译文。"
        "未核對：找不到這部分的定稿譯文。"
        "대조하지 않음: 이 부분의 완성된 번역을 찾지 못했습니다."
    }
    no_source() {
        "Not checked: this could not be paired with the source."
        "未核对：这部分无法与原文对应。"
        "未核對：這部分無法與原文對應。"
        "대조하지 않음: 이 부분에 대응하는 원문을 찾지 못했습니다."
    }

    // Hovers and symbols
    likely(name, percent) {
        "{name} · {percent} likely"
        "{name} · 可能性 {percent}"
        "{name} · 可能性 {percent}"
        "{name} · 가능성 {percent}"
    }
    refers_to_nothing(word) {
        "{word} refers to nothing that the text names"
        "{word} 不指文中提到的任何人或事物"
        "{word} 不指文中提到的任何人或事物"
        "{word}의 대상은 본문에 나오지 않습니다"
    }
    none_found(word) {
        "No antecedent found for {word}"
        "没有找到 {word} 的先行词"
        "找不到 {word} 的先行詞"
        "{word}의 선행어를 찾지 못했습니다"
    }
    could_also_be(names) { "Could also be {names}" "也可能指：{names}" "也可能指：{names}" "다른 후보: {names}" }
    also_called(names) { "Also called {names}" "又称：{names}" "又稱：{names}" "다른 이름: {names}" }
    one_mention() { "1 mention" "提及 1 次" "提及 1 次" "1회 언급" }
    many_mentions(count) { "{count} mentions" "提及 {count} 次" "提及 {count} 次" "{count}회 언급" }
    so_far(mentions) { "{mentions} so far" "目前已{mentions}" "目前已{mentions}" "지금까지 {mentions}" }
    in_the_book(mentions, all) {
        "{mentions}, {all} in the book"
        "{mentions}，全书 {all} 次"
        "{mentions}，全書 {all} 次"
        "{mentions}, 책 전체 {all}회"
    }

    // Reasons
    why(reasons) { "Why: {reasons}." "依据：{reasons}。" "依據：{reasons}。" "근거: {reasons}" }
    wording_alone() { "the wording alone decided" "仅凭上下文的措辞" "僅憑上下文的措辭" "문맥만으로 판단함" }
    wording_points() { "the wording points to it" "上下文的措辞指向此处" "上下文的措辭指向此處" "문맥이 가리킴" }
    same_gender() { "same gender" "性别一致" "性別一致" "성별이 같음" }
    same_number() { "same number" "单复数一致" "單複數一致" "수가 같음" }
    right_kind() { "the right kind of referent" "类别相符" "類別相符" "대상의 종류가 맞음" }
    subject_here() { "a subject in this sentence" "是本句的主语" "是本句的主詞" "이 문장의 주어" }
    subject_before() { "subject of the previous sentence" "是上一句的主语" "是上一句的主詞" "앞 문장의 주어" }
    subject_recently() { "recently a subject" "不久前作过主语" "不久前當過主詞" "최근에 주어로 쓰임" }
    same_role() { "same role in its clause" "句中成分相同" "句中成分相同" "문장 성분이 같음" }
    topic() { "opens its sentence or clause" "位于句首或分句开头" "位於句首或分句開頭" "문장이나 절의 첫머리에 옴" }
    nearest() { "mentioned more recently" "距离更近" "距離更近" "더 최근에 언급됨" }
    frequent() { "mentioned more often" "提及次数更多" "提及次數更多" "더 자주 언급됨" }
    same_pronoun() {
        "already called by this pronoun"
        "前文已用这个代词指称"
        "前文已用這個代名詞指稱"
        "앞에서도 이 대명사로 불림"
    }
    same_noun() { "same noun" "名词相同" "名詞相同" "명사가 같음" }
    named() { "has a name" "有名字" "有名字" "이름이 있음" }
    fits_verb() { "fits the verb" "与动词搭配" "與動詞搭配" "동사와 어울림" }
    fits_owned() { "fits what is owned" "与所领有的事物搭配" "與所擁有的事物搭配" "소유 대상과 어울림" }
    reflexive() {
        "a reflexive points to its own subject"
        "反身代词指向本句主语"
        "反身代名詞指向本句主詞"
        "재귀 대명사는 그 절의 주어를 가리킴"
    }
    grammar() {
        "grammar rules out the runner-up"
        "语法排除了另一候选"
        "文法排除了另一候選"
        "다른 후보는 문법상 맞지 않음"
    }
    dialogue() { "fits who is speaking" "与说话人相符" "與說話者相符" "말하는 사람과 맞음" }
    pinned() {
        "you pinned it, or the pronoun before it"
        "您固定了这个代词或前一个代词"
        "您固定了這個代名詞或前一個代名詞"
        "이 대명사나 앞의 대명사를 직접 고정함"
    }
    together() { "mentioned together" "曾一同提及" "曾一同提及" "함께 언급됨" }

    // Gender and number
    taken_as(traits) { "Taken as {traits}." "视为{traits}。" "視為{traits}。" "추정: {traits}" }
    male() { "male" "男性" "男性" "남성" }
    female() { "female" "女性" "女性" "여성" }
    singular() { "singular" "单数" "單數" "단수" }
    plural() { "plural" "复数" "複數" "복수" }
    by_cast() { "by the cast" "据人物表" "據人物表" "등장인물 목록 기준" }
    by_title() { "by the title" "据称谓" "據稱謂" "호칭 기준" }
    by_wording() { "by the wording" "据用词" "據用詞" "표현 기준" }
    by_pronouns() { "by the pronouns in this text" "据文中的代词" "據文中的代名詞" "본문의 대명사 기준" }
    by_phrase() { "by a phrase in this text" "据文中的说法" "據文中的說法" "본문의 어구 기준" }
    by_given_name() { "by the given name" "据名字" "據名字" "이름 기준" }
    by_other_texts() {
        "by this name in other texts"
        "据其他文本中的同名者"
        "據其他文本中的同名者"
        "다른 글에 나온 같은 이름 기준"
    }
    by_guess() { "a guess from the words around it" "据上下文推测" "據上下文推測" "주변 단어로 짐작" }
    by_name() { "by the name" "据名称" "據名稱" "이름 기준" }
    by_list() { "several named together" "数者并列" "數者並列" "여럿이 함께 나옴" }

    // Code actions
    change_to(text) { "Change to “{text}”" "改为“{text}”" "改為「{text}」" "대명사 고치기: ‘{text}’" }
    replace_with(text) { "Replace with “{text}”" "替换为“{text}”" "取代為「{text}」" "바꿔 쓰기: ‘{text}’" }
    pin_to(word, name) {
        "Pin “{word}” to {name}"
        "将“{word}”固定为指{name}"
        "將「{word}」固定為指{name}"
        "‘{word}’의 대상 고정: {name}"
    }
    pin_to_nothing(word) {
        "Pin “{word}” to nothing"
        "将“{word}”固定为无所指"
        "將「{word}」固定為無所指"
        "‘{word}’의 대상을 없음으로 고정"
    }
    ignore_finding() { "Ignore this finding" "忽略此问题" "忽略此問題" "이 문제 무시" }
    is_same(words, other) {
        "“{words}” is {other}"
        "“{words}”就是{other}"
        "「{words}」就是{other}"
        "같은 대상으로 합치기: ‘{words}’, {other}"
    }
    is_different(words, other) {
        "“{words}” is not {other}"
        "“{words}”不是{other}"
        "「{words}」不是{other}"
        "다른 대상으로 나누기: ‘{words}’, {other}"
    }
    is_somebody_else(words) {
        "“{words}” is somebody else"
        "“{words}”另有其人"
        "「{words}」另有其人"
        "다른 사람으로 나누기: ‘{words}’"
    }
    onwards(claim) { "{claim} from here on" "从这里起，{claim}" "從這裡起，{claim}" "여기부터 {claim}" }
    mention_gone() {
        "There is no pronoun or name at that place any more."
        "该处已经没有代词或名字。"
        "該處已經沒有代名詞或名字。"
        "그 자리에 더 이상 대명사나 이름이 없습니다."
    }

    // Rename
    may_be_somebody_else() { "May be somebody else" "可能是另一个人" "可能是另一個人" "다른 사람일 수 있음" }
    bad_name() {
        "A name must be one line, and not empty."
        "名字不能为空，也不能换行。"
        "名字不能空白，也不能換行。"
        "이름은 비워 둘 수 없고 한 줄이어야 합니다."
    }
    nameless() {
        "Only something with a name can be renamed."
        "只有带名字的人或事物才能重命名。"
        "只有具名的人或事物才能重新命名。"
        "이름이 있는 대상만 이름을 바꿀 수 있습니다."
    }
    chapter_missed(problem) {
        "Nothing was renamed, since a chapter would be missed: {problem}"
        "未作任何重命名，以免漏掉某一章：{problem}"
        "未重新命名，以免漏掉某一章：{problem}"
        "빠지는 장이 생기므로 이름을 바꾸지 않았습니다: {problem}"
    }
    in_word(file) {
        "{file} is a Word file, which only Word can edit."
        "{file} 是 Word 文件，只能在 Word 中编辑。"
        "{file} 是 Word 檔案，只能在 Word 中編輯。"
        "{file} 파일은 Word 문서이므로 Word에서만 고칠 수 있습니다."
    }
    names_left(count) {
        "{count} more use(s) of the old name may be somebody else, and were left. Search for them."
        "另有 {count} 处旧名字可能指别人，未作改动。请搜索核对。"
        "另有 {count} 處舊名字可能指別人，未作更動。請搜尋核對。"
        "예전 이름 {count}곳은 다른 사람일 수 있어 그대로 두었습니다. 검색해서 확인해 주세요."
    }

    // Progress and failure
    reading(file) { "Reading {file}" "正在阅读 {file}" "正在閱讀 {file}" "{file} 읽는 중" }
    reading_manuscript() { "Reading the manuscript" "正在阅读全稿" "正在閱讀全稿" "원고 읽는 중" }
    cannot_read(file, cause) {
        "cannot read {file}: {cause}"
        "无法读取 {file}：{cause}"
        "無法讀取 {file}：{cause}"
        "{file} 파일을 읽을 수 없습니다: {cause}"
    }
    bad_settings(cause) {
        "cannot use the editor's settings: {cause}"
        "无法使用编辑器的设置：{cause}"
        "無法使用編輯器的設定：{cause}"
        "편집기 설정을 사용할 수 없습니다: {cause}"
    }
    reading_failed() {
        "Reading this text failed. Any edit starts it afresh."
        "阅读此文本时出错。作任意修改即可重新开始。"
        "閱讀此文本時發生錯誤。作任何修改即可重新開始。"
        "이 글을 읽다가 오류가 났습니다. 아무 곳이나 고치면 처음부터 다시 읽습니다."
    }
}
