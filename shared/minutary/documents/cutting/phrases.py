"""Regular expressions for the usual wording of Russian and English extracts and drafts."""

import re
from typing import Any, cast


class _CompiledOnUse:
    """Stands for a pattern. Compiling them all would be a fifth of a worker's imports."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self._pattern, re.IGNORECASE), name)
        return found


def _phrase(pattern: str) -> re.Pattern[str]:
    """A space in the pattern stands for one in the text; line breaks only lay the pattern out."""
    return cast(re.Pattern[str], _CompiledOnUse(re.sub(r"\n\s*", "", pattern)))


NUMBER = re.compile(
    r"(?!\d\d?\.\d\d\.\d\d)(\d{1,4}(?:[./]\d+)+|\d{1,4}[a-zа-я]?(?=[.)])|[IVX]{1,5}(?=\. [А-ЯЁ]))"
    r"[.)]?\s*"
)

_DECIDED = r"""(?:\w+ ){0,3}(?:решил[иао]?|постановил[иао]?)(?: ?:|$)|(?:решили|постановили)\b
    |(?:принято(?:е)? |формулировка )?решени[ея](?: принято)?(?: по вопросу[^:]*)? ?(?::|$)
    |(?:совет|комитет|правление|комиссия|(?:общее )?собрание)\b[^.:]{0,80}
    (?:решил[ао]?|решает|постановил[ао]?|постановляет) ?:|(?:единогласно )?принято решение\b
    |(?:after|following) [^.,]{0,40},? it was (?:\w+ )?resolved\b
    |resolved\b|(?:it (?:was|is)|the \w+) (?:\w+ )?resolved\b|(?:resolution|decision)s? ?(?::|$)"""
_HEARD = r"(?:за)?слушали\b|докладчик ?[:—–-]|(?:presented|reported) by\b|heard ?:"
DECIDED = _phrase(_DECIDED)
HEARD = _phrase(_HEARD)
OPENING = _phrase(
    rf"""{_HEARD}|{_DECIDED}|(?:выступили|голосовали)\b|(?:итоги|результаты) голосования
    |(?:вопрос|предложение),? поставленн\w+ на голосование|whereas\b|(?:up)?on (?:a )?motion\b
    |(?:рассмотрели|рассмотрев|заслушав|обсудив)\b|having (?:considered|heard)\b|moved by\b
    |(?:a )?motion (?:was (?:made|moved)|by)\b
    |(?:обсуждение|голосование|discussion|votes?|voting|motion|noted) ?:"""
)
NAMED_HEADING = _phrase(
    r"""(?:по )?вопросу? (?:повестки дня )?(?:№ ?)?(\d[\d.]*)|по (\d+)\S* вопросу
    |по ((?:\w+ )?\w+(?:ому|ему)) вопросу(?<!данному вопросу)(?<!этому вопросу)
    |((?:\w+ )?(?:перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят|\w+дцат)[ыои]й) вопрос
    (?= повестки| ?[:.—–-]|$)|(?:по )?пункту? (?:№ ?)?(\d[\d.]*)(?= повестки)
    |(?:agenda )?(?:item|minute|question) (?:no\.? ?|#)?(\d[\d./]*)"""
)
DECISION_LABEL = _phrase(
    r"(?:принятое? )?решение ?: ?(?!принято|не принято)|decision ?:|resolution \d+ ?:"
)
OTHER_BUSINESS = _phrase(r"(?-i:(?=[РAO]))(?:разное|(?:any )?other business|aob)[.:]?$")
AGREED = _phrase(
    r"(?:it was|the (?:board|committee|council)) (?:\w+ )?(?:agreed|approved|decided)\b"
)
SPEAKER = _phrase(r"\(?(?:докладчик|докладывает|presented by|presenter)\b")

ORDINALS = ("перв", "втор", "трет", "четв", "пят", "шест", "седьм", "восьм", "девят", "десят")
CLAUSE = _phrase(r"(?:не )?[а-яё]+(?:[аеиоуыя]ть|сти|ться|честь)\b|that\b|to\b")
RECITAL = _phrase(r"whereas\b")
SUBJECT = re.compile(r"[«\"]?(?:О|Об|ОБ|Обо) ")

# An extract's heading and attendance
TITLE = _phrase(
    r"""выписка\b(?! верна)|из протокола|протокол\b(?! разногласий)
    |(?:certified |true )*(?:extracts?|excerpt)\b
    |minutes\b|certified (?:true )?copy of"""
)
DETAIL = _phrase(
    r"""(?:дата|место|время|форма|период|инициаторы?|вид|способ|адрес|начало|окончание
    |(?:полное )?(?:фирменное )?
    наименование|подсч[её]т|date|place|time|held|venue|location|ballots closed|votes counted)\b
    (?:[ ,и]+(?:дата|место|время|адрес))*
    (?: ?|[^:]{0,70}(?:проведени|заседани|собрани|голос|бюллетен|протокол|выписк|регистраци
    |обществ|нахождени|начал|окончани|составлени|открыти|закрыти|приняти|[a-z])[^:]{0,70}):
    |held (?:at|on|by|in|via)\b|(?:заседание|собрание) (?:открыто|начато|проводи\w+)"""
)
ATTENDANCE = _phrase(
    r"""(?:[\w,]+ ){0,4}(?:присутств|отсутств(?:овал|уют|ующ)|приглаш[её]н|участвовал|участвуют
    |председательствовал
    |(?:приняли|принимали|принявшие) участие|представили бюллетени)\w*[^.:]{0,70}(?::|$)
    |(?:члены|участники|состав(?=:|$|[^:]*(?:комитет|совет|правлени|комисси|участник|президиум)))\b
    (?![^:]*ли\b)[^.:]{0,50}(?::|$)
    |(?:\w+ ){0,2}(?:present|absent|attendees|attendance|apologies|members|directors|guests|invitees
    |by invitation|taking part|attending remotely|voting by ballot)(?: for absence)? ?(?::|$)"""
)
AGENDA = _phrase(r"повестка\b|agenda ?(?::|$)")
QUORUM = _phrase(
    r"""кворум|quorum|.{0,200}(?:правомоч|quorate|наличи\w+ кворума|составля\w+ кворум
    |кворум\b[^.]{0,80}(?:име[ел]|есть|обеспечен|соблюд|достигнут|собран|состав|:)|имеется кворум
    |quorum (?:was|is|being)\b|(?:constitut\w+|form\w+|being|was) a quorum)"""
)
QUORUM_MET = _phrase(
    r""".{0,250}(?:\bправомоч|\bquorate|наличи\w+ кворума|составля\w+ кворум|имеется кворум
    |кворум\b[^.]{0,160}(?:име[ел]\w*\b(?! \d+\.?$)|есть|обеспечен|соблюд|достигнут|собран\b
    |состоялся|\b(?:100|[5-9]\d)(?:[.,]\d+)? ?%)
    |quorum\b[^.]{0,40}(?:present|established|confirmed|met|reached)\b
    |(?:constitut\w+|form\w+|being|was|declared|confirmed) a quorum)"""
)
RESERVATION = _phrase(
    r"""\b(?:не(?! менее)|(?<!не )менее|меньше|недостаточ\w*|кроме(?! того)|за исключением|только
    |лишь|однако|отвод\w*|недействител\w*|not(?! less| fewer| counting)
    |no(?!\.| ?\d| less| fewer| apologies)|\w+n['’]t|except|only|until|too few
    |conflicted|(?<!those )recused)\b"""
)
"""Searched for in attendance: it then says more than who was there."""
HEADCOUNT = _phrase(
    r"""(?:всего|общее (?:число|количество)|число|количество|избрано|из \d+)\b.*(?:член
    |голос|участник)
    |общая площадь (?:\w+ ){0,4}помещений|(?:кворум|quorum):?$
    |\d+ (?:\(\w+\) )?(?:из|of|человек|член|members|directors)
    |.{0,80}(?:присутств|участву|участвовал|прин\w+ участие).{0,60}\d"""
)
OPENED = _phrase(
    r"""(?:the chair\w* )?(?:opened the meeting|declared the meeting open|took the chair)
    |(?:the )?meeting (?:was )?(?:called to order|opened)
    |(?:due )?notice of the meeting (?:had been|was|having been) (?:duly )?given
    |повестка (?:дня )?(?:\w+ )?утверждена"""
)
MASTHEAD = _phrase(
    r"""[(«]?(?:(?:[\w-]+(?:ый|ий|ой|ое|ая|ого|его)|с ограниченной) ){0,4}
    (?:заседани|собрани|голосовани|комитет|совет|правлени|комисси|обществ|банк|товариществ
    |учреждени)
    |(?-i:(?:[ОЗПН]?АО|ООО|ТСЖ|СНТ|ИНН|ОГРН)\b)|(?:\d{6}, )?(?:г|гор|ул|пос|с|тел)\.|город |№ ?\d
    |от «?_|(?:от |dated |on )?«?\d\d?(?:»|\.\d\d\.|\w{0,2} \w+ \d{4})|конфиденциально
    |коммерческая тайна
    |of (?:an?|the) |\((?:the )?["“]|(?:company|registered) (?:no|number|office)|confidential$
    |(?-i:(?:(?:[A-Z][\w&'’.-]*,?|of|and|the) )*)
    (?:board|directors|committee|council|meeting|company|plc|ltd|limited|inc|llc|llp
    |corporation)\.?$"""
)
"""An organization, a body, a place or a date, as a document's top names them."""
ELLIPSIS = _phrase(r"[<(\[]? ?(?:…|\.{3}|\* ?\* ?\*) ?[>)\]]?$")

# Signatures and certification
_OFFICE = r"""(?:(?:заместитель|зам\.|и\. ?о\.|корпоративный|ответственный|уч[её]ный|the
    |company|corporate
    |board|committee|acting|assistant|deputy|vice|city|town)[ -])*
    (?:председател(?:ь|я|ьствующ(?:ий|ая))|секретар[ья]|chair(?:man|woman|person)?|secretary
    |clerk|president)\b"""
OFFICE = _phrase(rf"{_OFFICE}|(?-i:(?:[A-Z][\w.'’-]* ?){{2,4}})[,(—–-] ?{_OFFICE}[^.]{{0,30}}$")
POST = _phrase(
    r"""(?:(?:заместитель|зам\.|и\. ?о\.|генеральный|исполнительный|финансовый|главный
    |ведущий|старший|первый|managing|executive) )*
    (?:начальник|директор|руководител[ья]|управляющ|президент|член\b|бухгалтер|специалист
    |менеджер|юрис|(?:про)?ректор|декан|заведующ|зав\.|глава\b|инженер|врач\b|director\b|chief\b
    |treasurer)\w*"""
)
OFFICE_QUALIFIER = re.compile(
    r"""(?x)(?:\s*(?:(?:по|при|of|to)\s[^\d.:]*|на\sзаседании|на\sсобрании|«[^»]*»|"[^"]*"
    |[А-ЯЁA-Z][\w&-]*\b|[а-яё-]+(?:ого|его|ой|ых|их|ния|ов|ции|ии|ства)\b|the\b|and\b
    |(?:комитета|совета|банка|отдела|департамента|группы|службы|фонда|палаты|союза|бюро)\b))*+\s*"""
)
"""Matches the whole of «счётной комиссии» or "of the Board", and no predicate."""
SIGNATURES = _phrase(
    r"""(?:подписи\b[^.]{0,30}|(?:протокол )?подписали|signed(?: by)?|signatures?|м\. ?п\.?
    |attest|respectfully submitted,?):?$"""
)
VOTE = _phrase(r"[«\"]?(?:за|да|нет|yes|no|aye|nay|for|in favou?r)[»\"]?$")
SIGNERS = _phrase(r"(?:члены [^.:]{0,40}(?<!ли)|сч[её]тная комиссия|members|directors):$")
IMPRINT = _phrase(
    r"""исп(?:\.|олнитель\b)|(?:протокол |выписку )?(?:составил|подготовил|в[её]л)а?\b|prepared by\b
    |тел(?:\.|ефон)|отп(?:\.|ечатано)|экз\.|сертификат:|владелец:|действителен\b"""
)
DATED = _phrase(r"дата (?:составления|выдачи|подписания) (?:выписки|протокола)|dated\b.{0,20}[\d_]")
CLOSING = _phrase(
    r"""(?:(?:повестка дня исчерпана[,.] )?(?:заседание|собрание) (?:объявлено )?
    (?:закрыто|закрытым|окончено)|повестка дня исчерпана
    |(?:there being no (?:further|other) business,? )?the (?:meeting (?:was )?(?:declared )?
    (?:closed|adjourned|ended)|chair\w* (?:closed the meeting|declared the meeting closed)))
    (?: (?:в|at) [\d:. -]+(?:час\w*|ч|[ap]\.?m)?[\d. ]*(?:мин\w*)?)?\.?$"""
)
CERTIFICATION = _phrase(
    r"""«?(?:настоящая )?(?:выписка|копия)(?: из протокола)? (?:верна|составлена|выдана
    |подготовлена)
    |(?:подлинный|подлинник|оригинал) протокола? (?:\w+ )?(?:подписан|хранится|находится)
    |документ подписан (?:\w+ ){0,2}электронной|верность выписки
    |in witness whereof|(?:signed )?for and on behalf of|signed as a (?:true|correct)
    |верно\b[:. ]*(?:$|(?-i:[А-ЯЁ_]))
    |(?:certified|a true|true)\b.{0,40}\b(?:true|copy|extract|correct)\b|certified ?(?:by\b|:|$)
    |(?:i|we|the undersigned)\b.{0,160}\bcertif(?:y|ies)\b|this is to certify"""
)

# What a draft or an extract carries besides the decision
ANNEX = _phrase(
    r"""(?:приложение|annex(?:ure)?|appendix|schedule|exhibit|attachment)(?!.*\bна \d+ л(?:\.|ист))
    (?: ?(?:№|no\.?|n|#)? ?(?:\d[\d.]*|(?-i:[A-ZА-Я]|[IVX]+)\b|_+))?
    (?:$| ?[.:—–-]| к | to | (?-i:[«"“(A-ZА-ЯЁ]))|утвержд[её]н[оаы]?(?::?$| (?:решени|протокол))"""
)
ANNEX_TITLE = _phrase(
    r"""(?:график|положение|перечень|список(?! рассылки| согласующих)|смета|план|регламент|реестр
    |состав\b|тарифы|условия|расч[её]т|таблица|договор|бюджет|(?:\w+ )?(?:schedule|terms|budget
    |policy)|table)\b"""
)
DISSENT = _phrase(
    r"""(?:особое|письменное) мнение|(?:мнение|возражени[ея]) члена\b
    |dissent(?:ing (?:opinion|statement))?\b
    |(?:statement|note) of dissent|minority (?:opinion|report)"""
)
COVER_NOTE = _phrase(
    r"""пояснительная записка|(?:список|лист) рассылки|explanatory (?:note|memorandum)
    |distribution list"""
)
STAMP = _phrase(
    r"""[\[(«*—– -]*(?:(?:confidential|конфиденциально)[ ,.—–-]+)?
    (?:проект(?: (?:решения|постановления)(?: (?:по вопросу|к вопросу|№).*
    |(?: \w+(?:ого|его|ой)){0,2} (?:комитета|совета|правления|комиссии|собрания)\b[^:]*)?)?
    |draft(?: (?:board )?(?:resolutions?|decision))?)
    (?:[ ,:(—–-]+(?:от|№|версия|ред(?:акция|\.)|v\.?|version|of|dated|г\.|for (?:discussion
    |approval)
    |confidential|not yet approved|subject to approval|для обсуждения|v?\d[\d./]*|\d\d? \w+ \d{4}))*
    [\])»*.:—– -]*$"""
)
LIKE_A_STAMP = _phrase(
    r"""(?-i:(?:[^a-zа-яё]{0,40}[—–,:-] ?)?(?:ПРОЕКТ|DRAFT)) ?(?:$|[(—–,:-])
    |draft (?:v\.?|version) ?\d
    |проект (?:решения|постановления) ?:"""
)
"""Too loose to cut by, but enough to warn of."""
DRAFT_TITLE = _phrase(
    r"""(?:решение|постановление|(?:board |written )?resolutions?)
    (?:$| (?:№|no\.|по вопросу|of the|\w+(?:ого|ой) |комитета|совета|правления|комиссии))
    |(?:по вопросу|к вопросу|к заседанию|к протоколу|вносится)\b"""
)
LABEL = _phrase(
    r"""\s*(?:(?:(?:\w+\s+){0,2}(?:комитет|совет|директоров|правление|комиссия|собрание)\s+)?
    (?:р ?е ?ш ?и ?л(?: ?[иао])?|п ?о ?с ?т ?а ?н ?о ?в ?и ?л(?: ?[иао])?|постановляет|решает)
    |(?:it\s+(?:was|is)\s+(?:hereby\s+)?|be\s+it\s+|the\s+(?:board|committee)\s+)?resolved)
    \s*(?::\s*|\.?$|(?=that\s*:\s*$))"""
)
"""РЕШИЛИ or RESOLVED with its colon, in a paragraph's text as it was typed."""
RESOLVING_CLAUSE = _phrase(
    r"""\s*(?:(?:it (?:was|is) (?:hereby )?|be it )?resolved,? (?:that|to|by)\b
    |(?:решили|постановили),? \w)"""
)
WAS_RESOLVED = _phrase(r"(?:решили|постановили),? \w|it was (?:\w+ )?resolved\b")
"""Reports a decision, whereas "RESOLVED, that" is also how a motion is worded."""
SHEET = _phrase(
    r"""(?:лист (?:согласовани[яй]|визирования)|справка о согласовании|результаты согласования
    |(?:approval|sign-?off|clearance
    |routing) (?:sheet|slip))
    (?:$|:| (?:к|в|от|проекта|решения|по|for|to)\b| №)"""
)
LIKE_A_SHEET = _phrase(
    r"""(?:проект (?:решения )?)?согласовано? (?:с|со) .*замечани|проект (?:решения )?вносит\b
    |(?:legal|finance|compliance|risk|tax) (?:review|sign-?off|clearance) ?:"""
)
SHEET_COLUMN = _phrase(r"(?:согласующ\w+(?: лицо)?|результат согласования|виза|approver|reviewer)$")
"""These two are too loose to cut by, but enough to warn of."""
OTHER_VOTES = _phrase(r"(?:opposed|against|abstain\w*|против|воздержал\w+)(?: by)? ?:")
APPROVED = _phrase(
    r"""«?(?:(?:проект (?:решения )?)?(?:согласован[оы]?|завизирован[оы]?)|согласовали
    |согласование|визы
    |согласующие|проект (?:решения )?(?:вносит|вн[её]с(?:ла)?|подготовил[аи]?|подготовлен)
    |(?:approved|reviewed|cleared|agreed|checked) by|approved as to form|approvals
    |sign-?offs?)\b»?:?"""
)
COMMENT_COLUMN = _phrase(r"(?:комментари[йи]|comments?)$")
APPROVAL_WORDS = _phrase(
    r"""(?:замечани[еяй]|без замечаний|с замечани|согласовано|не согласовано|возражений|комментари
    |виза\b|remarks?\b|comments?\b|approved\b|no objection)"""
)

# These are searched for anywhere in a line.
OUTCOME = _phrase(
    r"""кворум\w*[^.]{0,120}(?:отсутствует|отсутствовал\b|\bнет\b|\bне (?:им|б|до|соб|на|об|сос))
    |(?:\bнет|отсутстви\w+|без|не было|не име\w+|не составля\w+) кворума?|не ?правомоч|не состоял
    |\b(?:no|not a|without a|lack of a?) ?quorum|quorum\b[^.]{0,40}\b(?:not|no|lost|lacking)\b
    |\binquorate|not quorate|not (?:constitute|form) a quorum
    |\bне (?:принят|утвержд[её]н|одобрен|рассматрива|голосова|голосу|соглас(?:ен|на)\b)
    |\b(?:отклон[её]н|отложен|снят|отмен[её]н|перенес[её]н|принят)[оаы]?\b|единогласно|\bпротив\b
    |воздержал|особ\w+ мнени|\bвето\b|заинтересован(?:[аы]|н(?:ый|ая|ое|ые|ым))?\b
    |конфликт\w* интересов(?<!урегулированию конфликта интересов)|самоотвод
    |\b(?:покинул|уш[её]л|ушла|выбыл)|\b(?:аннулирован[оаы]?|возража[юе]т?|с оговорк\w+|отказано)\b
    |[—–:-] отказ\b|\bвзамен\b|(?:утратил[оаи]?|вступ\w+ в) силу
    |\b(?:was|were|ha(?:s|ve) (?:since )?been) (?:\w+ly |later )?(?:amended|revoked|superseded)
    |^(?:cancell?ed|revoked|superseded|void)\b
    |в голосовании[^.:]{0,40} не |\bне (?:участв\w+|принима\w+ участи\w) в (?:голосов|обсужд)
    |\b(?:unanimous(?:ly)?|against|abstain\w*|dissent\w*|vetoed|rejected|defeated|deferred|withdrawn
    |(?<!or )(?<!been )(?<!amended, )rescinded(?! or)|casting vote|(?:did|does) not vote
    |votes? (?:to|of)
    |left the (?:meeting|room)|recused (?:him|her|them)\w+|declared (?:an|his|her|their) interest
    |not (?:adopted|agreed|carried|passed|approved))\b"""
)
DECIDING = _phrase(r"\b(?:решили|постановили|resolved)\b")
ORDER = _phrase(r":\s*(?:[а-яё]+(?:ить|ать|ять|еть|сти)\b|that\b)")
APPOINTING = _phrase(
    r"""\b(?:составе?\b|следующих (?:лиц|член|кандидат)|the following|as follows
    |(?:результаты|итоги) выборов|(?:избран|назначен)[ыа]?$|nominees
    |(?:are|be) (?:elected|appointed)\.
    |(?:избрать|назначить|elect|appoint)\b(?!.*(?:[\d«]|собрани|заседани|meeting))
    |(?:создать|образовать|сформировать) .*(?:комисси|групп|комитет|совет|штаб))"""
)
ELECTION = _phrase(r"\b(?:об избрании|о выборах|выборы|избрание|election of)\b")
FORMALITY = _phrase(r"заседани|собрани|\b(?:meeting|notice|extract|certif\w+)\b")
MONEY = _phrase(r"\d ?(?:руб|тыс|млн|млрд|₽|million)|[£$€] ?\d")
DATE = _phrase(
    r"""\d\d?[./]\d\d?[./]\d{2,4}|\d{4}-\d\d-\d\d
    |«?(?:\d\d?(?:st|nd|rd|th)?|_+)»? ?(?:[^\W\d_]{3,9}|_+) ?(?:\d{4}|20\d?_+)(?: ?(?:года|г\b\.?))?
    |(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?, \d{4}"""
)
NARRATION = _phrase(
    r"""\b(?:(?:за)?слушали|(?:выступ|долож|сообщ|предлож|реш|постанов|представ|обсуд)ил[иа]?
    |рассмотрели|голосовали|принято|resolved|reported|presented|proposed|considered|was|were)\b"""
)
VERB = _phrase(
    r"""\b(?!филиал|подпись|персонал|капитал|signed|united|limited|област|част|запис)
    (?-i:[а-яё]{2,}(?:[иая]л[аи]?|(?<!ос)ть|ся|сь|[аеяу]ет|[аеяу]ют)|(?:одобр|утвержд
    |продл)[её]н[оаы]?
    |[a-z]{2,}ed|is|was|has|had|said|will|shall|may|to(?! the [A-Z])|за|против|for|against)\b"""
)
SIGNING_LINE = _phrase(r"_{4,}|\.{8,}|…{3,}|\bподпись\b|\(signature\)|/s/|\bп/п\b|\(signed\)")
SIGNING_CAPTION = _phrase(
    r"""\b(?:расшифровка(?: подписи)?|личная|должность|ф\.? ?и\.? ?о\b\.?|фамилия|инициалы
    |дата|м\. ?п\.
    |(?:квартира|кв\.|участок|flat|unit) (?:№ ?)?\d+\w?|(?:by|name|title|date|signed
    |signature)(?::|$| (?=[_.…])))"""
)
BLANK_IN_A_SENTENCE = re.compile(r"№ ?_|_{4} (?!подпись|г\.)[а-яёa-z]")
ASIDE = re.compile(r"\([^()]*\)|«[^«»]*»")
LOWERCASE_WORD = re.compile(r"\b[а-яёa-z]{3,}")
INITIALS = re.compile(r"[А-ЯЁA-Z]\. ?[А-ЯЁA-Z]")
PERSON = re.compile(
    r"(?:[А-ЯЁ][а-яё-]+ [А-ЯЁ][а-яё.]|[А-ЯЁ]\. ?[А-ЯЁ])"
    r"|(?:[A-Z][a-zà-ÿ]*\.? ){1,3}[A-Z]['’A-Za-zà-ÿ-]+ ?(?:$|[,(—–-])"
)
_CAPITAL = "[А-ЯЁӘҒҚҢӨҰҮҺІЇЄЎ]"
_SURNAME = rf"{_CAPITAL}[\u0400-\u04ff]+(?:-[А-ЯЁ][а-яё]+)?"
_INITIALS = rf"(?>{_CAPITAL}\.(?:\s?{_CAPITAL}\b\.?)?(?:\s(?:оглы|кызы)\b)?)"
_NO_TITLE = r"""(?!(?:The|Company|Corporate|Board|Committee|Acting|Assistant|Deputy|Vice|City|Town
    |Chair\w*|Secretary|Clerk|President|Managing|Executive|Director|Chief|Officer|Financial)\b)"""
NAME = re.compile(
    rf"""(?x)\b(?:{_INITIALS}\s?{_SURNAME}
    |{_SURNAME}\s{_INITIALS}(?!\s?{_SURNAME}\b(?!\s[А-ЯЁ]\.)\s*(?:$|[/)_«\d]))
    |{_SURNAME}\s{_SURNAME}\s[А-ЯЁ][а-яё]+(?:ич(?:а|ем|у)?|[вч]н(?:[аыуе]|ой))\b
    |(?:{_NO_TITLE}[A-Z][a-zà-ÿ]*\.?\s|[A-Z]\.){{1,3}}{_NO_TITLE}[A-Z]['’A-Za-zà-ÿ-]+)"""
)
