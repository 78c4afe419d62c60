"""Which words are pronouns, and which character a labelled mention is anchored on."""

import re

from .corpus import Language, Span

ANAPHOR = {
    "en": re.compile(
        r"\b(?:[Hh](?:e|im|is|er|ers|imself|erself)|[Ss]he|[Ii]t(?:s|self)?|[Tt]he(?:y|m|irs?|mselves))\b"
    ),
    "zh": re.compile(
        r"(?<![其吉])[他她它牠祂](?![人国國乡鄉])[们們]?|自己|(?<![尤极極及与與])其(?![他它中实實余餘次])"
    ),
    "ko": re.compile(
        r"(?<![가-힣])(?:그녀들?|그들|이들|[그이]것들?|그분|자신들?|자기"
        r"|그(?=는|가|의|를|에게|와|도|만|[은이]?\b(?! ))"
        r"|(?:이|그|해당) [가-힣]+?(?=(?:은|는|이|가|을|를|의|에서|에게|에|와|과|으로|로|도)?[은는도의]?\b))"
    ),
}
PRONOUN = {
    "en": re.compile(
        r"(?i:he|him|his|himself|she|hers?|herself|its?|itself|they|them|theirs?|themselves"
        r"|i|me|my|mine|myself|we|us|ours?|ourselves|you|yours?|yourself|yourselves|thou|thee|thy"
        r"|this|that|these|those|who|whom|whose|which|one)"
    ),
    "zh": re.compile(r"[他她它牠祂我你您妳咱俺][们們]?|其|[他她它我你]?[们們]?自己|[这這那]"),
    "ko": re.compile(
        r"그녀들?|그것들?|그들|이들|그이|그분|그|나|내|난|날|저|제|너|네|넌|당신|자네|그대"
        r"|우리들?|저희들?|너희들?|자신들?|자기들?|이것|이"
    ),
}
PLURAL = re.compile(r"(?i:they|them|their\w*|we|us|our)|.+[们們들]")
PERSONAL = re.compile(r"(?i:he|him|his|she|her)|[他她]|그녀")

_CONJUNCTION = {"en": re.compile(r"\band\b"), "zh": re.compile(r"[和与與及跟、]"), "ko": re.compile(r"[과와](?= )|및")}
_AFTER_HEAD = re.compile(
    r"\s*[;:(—]|,(?= (?:an?|the|his|her|one)\b| [A-Z0-9](?!.* and ))"
    r"|,?\s+(?:of|in|on|at|to|for|from|with|without|by|as|about|over|under|between|near|like|into|against"
    r"|who|whom|whose|which|that|where|when|called|named|known)\b"
)
_REST_OF_NAME = re.compile(r" of (?:the )?[A-Z]\w+(?: [A-Z]\w+)*")


def anchor(language: Language, text: str, span: Span, may_be_list: bool) -> tuple[int, int]:
    """The anchor's character, and the end of the compact phrase. "Ann and Sue" is anchored on "and"."""
    end = _head_end(language, text, span)
    joints = list(_CONJUNCTION[language].finditer(text[span[0] : end]))
    if joints and may_be_list:
        joint = span[0] + joints[-1].end()
        if not re.search("的|[们們들]$", text[joint:end]):
            return joint - 1, end
    name = _REST_OF_NAME.match(text, end, span[1])
    return end - 1, name.end() if name else end


def _head_end(language: Language, text: str, span: Span) -> int:
    """Where a mention's head word ends. Chinese and Korean phrases end in their head."""
    start, end = span
    if language == "en":
        if cut := _AFTER_HEAD.search(text, start + 1, end):
            end = cut.start()
        if possessive := re.search(r"(?<=\w)['’]s?$", text[start:end]):
            end = start + possessive.start()
    while end > start + 1 and not text[end - 1].isalnum():
        end -= 1
    return end
