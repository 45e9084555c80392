"""Classifies a line as a signature, a part of one, a certification, or none of those."""

import re
from enum import Enum, auto

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line

LONGEST_POST = 160
_PUNCTUATION = re.compile(r"[/_()\[\],:;|—–]|(?<!\w)-|-(?!\w)|(?<!\w)\.|\.\s*$")


class SignatureForm(Enum):
    CERTIFICATION = auto()
    SIGNED = auto()
    """A signer with a line to sign on."""
    COLUMNS = auto()
    """An office and a name, set apart by tabs, spaces or cells."""
    INLINE = auto()
    """An office, alone or run together with a name."""
    PIECE = auto()
    """A name, a rule, a date or a caption: a signature only together with one of the above."""
    IMPRINT = auto()
    """Who typed the extract. Above the signatures, the same words say who must act."""


def signature_form(line: Line) -> SignatureForm | None:
    """Returns None unless every word of the line is one that signatures have."""
    if line.must_stay or any(
        phrases.VOTE.match(cell.strip()) for cell in line.item.text.split("\t")
    ):
        return None
    if not line.sentences:
        return SignatureForm.PIECE
    if any(map(phrases.CERTIFICATION.match, line.sentences)) and not line.number:
        known = (_is_formal(each) or _signature_form_of_text(each, line) for each in line.sentences)
        stamped = line.in_table or line.item.boxed
        return (
            SignatureForm.CERTIFICATION if all(known) or (stamped and _is_a_stamp(line)) else None
        )
    if phrases.IMPRINT.match(line.words) and not phrases.SIGNING_LINE.search(line.words):
        return None if phrases.VERB.search(line.words.partition(" ")[2]) else SignatureForm.IMPRINT
    if phrases.DATED.match(line.words) or all(map(phrases.CLOSING.match, line.sentences)):
        return SignatureForm.PIECE
    return _signature_form_of_text(
        f"{line.words} {' '.join(line.item.boxed.split())}".strip(), line
    )


def office_of(line: Line) -> str:
    """The office that a line begins with, in lower case, less the body that it is held in."""
    found = phrases.OFFICE.match(_post(line.words))
    return found[0].lower() if found else ""


def _is_formal(sentence: str) -> bool:
    return bool(phrases.CERTIFICATION.match(sentence) or phrases.IMPRINT.match(sentence))


def _is_a_stamp(line: Line) -> bool:
    """An electronic signature's box goes on with serial numbers and dates."""
    return all(_is_formal(each) or not phrases.VERB.search(each) for each in line.sentences) and (
        "электронн" in line.sentences[0].lower()
    )


def _signature_form_of_text(text: str, line: Line) -> SignatureForm | None:
    if phrases.SIGNATURES.match(text):
        return SignatureForm.SIGNED
    if phrases.SIGNERS.match(text) or phrases.ELLIPSIS.match(text):
        return SignatureForm.PIECE
    post, named = _post(text), bool(phrases.NAME.search(text))
    undated = phrases.DATE.sub("", text)
    signed = bool(phrases.SIGNING_LINE.search(undated))
    if not post:
        return (
            SignatureForm.SIGNED
            if signed and (named or text.startswith("By"))
            else SignatureForm.PIECE
        )
    strange = re.search(r"[^\w\s.«»\"“”&'’-]|\d", phrases.ASIDE.sub("", post))
    is_prose = phrases.VERB.search(post) or phrases.CLAUSE.match(post)
    if (
        strange
        or is_prose
        or len(post) > LONGEST_POST
        or phrases.BLANK_IN_A_SENTENCE.search(undated)
    ):
        return None
    office = phrases.OFFICE.match(post)
    held = office or phrases.POST.match(post)
    if signed and named and _ends_with_a_remark(text):
        return None
    if signed:
        return SignatureForm.SIGNED if held or named or phrases.SIGNERS.match(f"{post}:") else None
    if line.number:
        return None
    if not held:
        # A long post wraps, and the name then stands beside its last line.
        wrapped = text[0].islower() and phrases.OFFICE_QUALIFIER.fullmatch(post)
        beside = line.padded and ":" not in text and _ends_with_a_name(line)
        return SignatureForm.PIECE if (wrapped and not text.endswith(".")) or beside else None
    qualified = phrases.OFFICE_QUALIFIER.fullmatch(post, held.end())
    if line.padded and named and (qualified or _ends_with_a_name(line)):
        return SignatureForm.COLUMNS if office or not line.in_table else SignatureForm.PIECE
    if not qualified or (text.endswith(".") and not named):
        return None
    return SignatureForm.INLINE if office or not (named or line.in_table) else SignatureForm.PIECE


def _post(text: str) -> str:
    """Returns the text without names, dates, rules and captions."""
    for known in (phrases.DATE, phrases.SIGNING_CAPTION, phrases.SIGNING_LINE, phrases.NAME):
        text = known.sub(" ", text)
    return " ".join(_PUNCTUATION.sub(" ", text).split())


def _ends_with_a_remark(text: str) -> bool:
    """Whether Russian words other than a post follow both the name and the line to sign on."""
    marks = (*phrases.NAME.finditer(text), *phrases.SIGNING_LINE.finditer(text))
    tail = _post(text[max(each.end() for each in marks) :])
    held = phrases.OFFICE.match(tail) or phrases.POST.match(tail) or "доверенности" in tail
    return bool(re.search("[а-яё]{3}", tail)) and not held


def _ends_with_a_name(line: Line) -> bool:
    last = re.split(r"\t|\s{3}", line.item.text.strip())[-1].strip(" /")
    return bool(phrases.NAME.fullmatch(last))
