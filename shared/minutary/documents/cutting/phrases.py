"""How Russian and English extracts are usually worded. Each is matched at the start of a line."""

import re


def _phrase(pattern: str) -> re.Pattern[str]:
    """A space in the pattern stands for one in the text; line breaks only lay the pattern out."""
    return re.compile(re.sub(r"\n\s*", "", pattern), re.IGNORECASE)


NUMBER = re.compile(r"(?!\d\d?\.\d\d\.\d\d)(\d{1,4}(?:[./]\d+)+|\d{1,4}[a-zа-я]?(?=[.)]))[.)]?\s*")

_DECIDED = r"""(?:\w+ ){0,3}(?:решил[иао]?|постановил[иао]?)(?: ?:|$)|(?:решили|постановили)\b
    |(?:принято(?:е)? |формулировка )?решени[ея](?: принято)?(?: по вопросу[^:]*)? ?(?::|$)
    |resolved\b|(?:it (?:was|is)|the \w+) (?:\w+ )?resolved\b|(?:resolution|decision)s? ?(?::|$)"""
_HEARD = r"(?:за)?слушали\b|докладчик ?[:—–-]|(?:presented|reported) by\b|heard ?:"
DECIDED = _phrase(_DECIDED)
HEARD = _phrase(_HEARD)
OPENING = _phrase(
    rf"""{_HEARD}|{_DECIDED}|(?:выступили|голосовали)\b|(?:итоги|результаты) голосования
    |(?:вопрос|предложение),? поставленн\w+ на голосование|whereas\b|(?:up)?on (?:a )?motion\b
    |(?:рассмотрели|рассмотрев|заслушав|обсудив)\b|having (?:considered|heard)\b|moved by\b
    |(?:обсуждение|голосование|discussion|votes?|voting|motion|noted) ?:"""
)
NAMED_HEADING = _phrase(
    r"""(?:по )?вопросу? (?:повестки дня )?(?:№ ?)?(\d[\d.]*)|по (\d+)\S* вопросу
    |по ((?:\w+ )?\w+(?:ому|ему)) вопросу(?<!данному вопросу)(?<!этому вопросу)
    |(?:agenda )?(?:item|minute|question) (?:no\.? ?|#)?(\d[\d./]*)"""
)

TITLE = _phrase(
    r"выписка\b(?! верна)|из протокола|протокол\b|(?:certified |true )*extract\b|minutes\b"
)
DETAIL = _phrase(r"(?:дата|место|время|форма|date|place|time|held)\b[^:]{0,40}:")
ATTENDANCE = _phrase(
    r"""(?:\w+ ){0,3}(?:присутств|отсутств(?:овал|уют)|приглаш[её]н|участвовал)\w*[^.:]{0,50}(?::|$)
    |(?:члены|состав|участники)\b(?![^:]*ли\b)[^.:]{0,50}(?::|$)
    |(?:\w+ )?(?:present|absent|attendees|attendance|apologies|members|directors) ?(?::|$)"""
)
AGENDA = _phrase(r"повестка\b|agenda ?(?::|$)")
QUORUM = _phrase(
    r"""кворум|quorum|.{0,200}(?:правомоч|quorate|наличи\w+ кворума|составля\w+ кворум
    |кворум\b[^.]{0,80}(?:име[ел]|есть|обеспечен|соблюд|достигнут|собран|состав|:)|имеется кворум
    |quorum (?:was|is|being)\b|(?:constitut\w+|form\w+|being|was) a quorum)"""
)
QUORUM_ALONE = _phrase(r"(?:кворум|(?:a )?quorum)\b[^.]*\.?")
IMPRINT = _phrase(
    r"исп(?:\.|олнитель)|дата\b|выписк|(?:протокол )?(?:составил|подготовил)|dated?\b|prepared\b"
)
CLOSING = _phrase(
    r"""[<(\[]? ?(?:…|\.{3}) ?[>)\]]?$|члены [^.:]{0,40}(?<!ли):$
    |дата (?:составления|выдачи) выписки
    |(?:заседание|собрание) (?:объявлено )?(?:закрыто|закрытым|окончено)|dated:
    |there being no (?:further|other) business|the meeting (?:was )?(?:closed|adjourned)"""
)
PERSON = re.compile(
    r"(?:[А-ЯЁ][а-яё-]+ [А-ЯЁ][а-яё.]|[А-ЯЁ]\. ?[А-ЯЁ])"
    r"|(?:[A-Z][a-zà-ÿ]*\.? ){1,3}[A-Z]['’A-Za-zà-ÿ-]+ ?(?:$|[,(—–-])"
)
NAME = re.compile(r"(?:[А-ЯЁA-Z][\w.'’-]* ){1,3}[А-ЯЁA-Z][\w.'’-]*(?<![a-zа-яё]\.)")

# These are searched for anywhere in a line.
DECIDING = _phrase(r"\b(?:решили|постановили|resolved)\b")
ORDER = _phrase(r":\s*(?:[а-яё]+(?:ить|ать|ять|еть|сти)\b|that\b)")
FORMALITY = _phrase(r"заседани|собрани|\b(?:meeting|notice|extract|certif\w+)\b")
DATE = _phrase(r"\d\d?\.\d\d\.\d{2,4}|\d\d?»? \w+ \d{4}")
NARRATION = _phrase(
    r"""\b(?:(?:за)?слушали|(?:выступ|долож|сообщ|предлож|реш|постанов|представ|обсуд)ил[иа]?
    |рассмотрели|голосовали|принято|resolved|reported|presented|proposed|considered|was|were)\b"""
)
VERB = _phrase(
    r"""\b(?!филиал|подпись|персонал|капитал|signed|united|limited)(?-i:[а-яё]{2,}(?:[иая]л[аи]?|ть|ся|сь)
    |[a-z]{2,}ed|is|was|has|had|said|will|shall|may|to|за|против|for|against)\b"""
)
SIGNING_LINE = _phrase(r"_{4,}|\.{8,}|…{3,}|\bподпись\b|\(signature\)|/s/|\bп/п\b")
BLANK_IN_A_SENTENCE = re.compile(r"№ ?_|_{4} (?!подпись|г\.)[а-яёa-z]")
LOWERCASE_WORD = re.compile(r"\b[а-яёa-z]{3,}")

CLAUSE = _phrase(r"(?:не )?[а-яё]+(?:[аеиоуыя]ть|сти|ться|честь)\b|that\b|to\b")
SUBJECT = re.compile(r"[«\"]?(?:О|Об|ОБ|Обо) ")
_OFFICE = r"""(?:(?:заместитель|зам\.|и\. ?о\.|корпоративный|ответственный|the|company|corporate
    |board|committee|acting|assistant|deputy|vice|city|town)[ -])*
    (?:председател(?:ь|я|ьствующ(?:ий|ая))|секретар[ья]|chair(?:man|woman|person)?|secretary
    |clerk|president)\b"""
OFFICE = _phrase(rf"{_OFFICE}|(?-i:(?:[A-Z][\w.'’-]* ?){{2,4}})[,(—–-] ?{_OFFICE}[^.]{{0,30}}$")
POST = _phrase(
    r"""(?:(?:заместитель|зам\.|и\. ?о\.|генеральный|исполнительный|финансовый
    |managing|executive) )*
    (?:начальник|директор|руководител[ья]|управляющ|президент|член\b|director\b|chief\b)"""
)
INITIALS = re.compile(r"[А-ЯЁA-Z]\. ?[А-ЯЁA-Z]")
CERTIFICATION = _phrase(
    r"""«?(?:настоящая )?(?:выписка|копия)(?: из протокола)? (?:верна|составлена|выдана
    |подготовлена)
    |(?:подлинный|подлинник|оригинал) протокола? (?:\w+ )?подписан|документ подписан электронной
    |in witness whereof|(?:signed )?for and on behalf of|by: ?_
    |верно\b[:. ]*(?:$|(?-i:[А-ЯЁ_]))|подписи\b[^.]{0,30}$|м\. ?п\.$
    |(?:certified|a true|true)\b.{0,40}\b(?:true|copy|extract|correct)\b|certified ?(?:by\b|:|$)
    |(?:i|we)\b.{0,160}\bcertify\b|this is to certify|signed ?(?::|_|$)|signatures?:?$"""
)
