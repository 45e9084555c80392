"""Makes an extract on request: for several questions, or for an outsider.

The version may be an earlier release's. What would now come out otherwise than in its protocol is
taken from the stored block, or refused.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from minutary.documents import variables, wording
from minutary.documents.audience import Audience
from minutary.documents.description import Description
from minutary.documents.extract import write_extract
from minutary.documents.extract_order import ExtractOrder, OrderedQuestion
from minutary.documents.joint_variables import Joiner
from minutary.documents.outsider import for_outsider, names_left_in, with_lists_counted
from minutary.documents.slots import DECISION
from minutary.documents.stored_block import StoredBlock
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting import Correction, count_votes
from minutary.meeting.readers.language_catalogue import Catalogue, load_catalogue
from minutary.word import Fragment, bookmark, slot


@dataclass(frozen=True)
class _Blocks(Insert):
    """Several blocks, one after another. `slot` is the first."""

    more: tuple[str, ...] = ()

    def xml(self) -> str:
        start, end = bookmark(self.bookmark)
        return "".join((start, *map(slot, (self.slot, *self.more)), end))


def make_ordered_extract(
    order: ExtractOrder, templates: TemplateSet, out: Path, limits: Limits
) -> list[Problem]:
    """Writes the extract to `out`, and returns its warnings. One block is in memory at a time."""
    meeting = order.questions[0].brief.meeting
    words = load_catalogue(meeting.language, templates.catalogue)
    corrections = _corrections(order, words)
    meetings, questions = {}, {}
    blocks: dict[str, Callable[[], bytes]] = {}
    annexes: dict[str, Callable[[], bytes]] = {}
    drafts: dict[str, Fragment] = {}
    for at, ordered in enumerate(order.questions):
        shown, block = _describe(ordered, order, corrections, templates, limits)
        (path := out.with_name(f"excerpt-{at}")).write_bytes(block.to_bytes())
        blocks[f"block-{at}"] = path.read_bytes
        annexes |= StoredBlock(ordered.block).annexes(str(at))
        number, drafts = shown.question.number, shown.drafts.fragments
        meetings[number], questions[number] = shown.meeting, shown.question

    def insert(name: str) -> Fragment:
        read = blocks.get(name) or annexes.get(name)
        return Fragment.from_bytes(read()) if read else drafts[name]

    joiner, (first, *more) = Joiner(words), blocks
    joint = joiner.meeting(meetings)
    context = variables.ExtractContext(
        joint,
        joiner.question(questions, joint.quorum),
        _Blocks(first, DECISION, tuple(more)),
        KeepWithPrevious(),
    )
    warnings = write_extract(context, insert, list(annexes), templates, out, limits)
    named = names_left_in(out, meeting) if order.audience is Audience.OUTSIDER else []
    return [*named, *warnings]


def _describe(
    ordered: OrderedQuestion,
    order: ExtractOrder,
    corrections: Sequence[Correction],
    templates: TemplateSet,
    limits: Limits,
) -> tuple[Description, Fragment]:
    """Returns what the extract shows of a question, and the block that it prints."""
    own = {"correction": corrections[-1] if corrections else None}
    meeting = ordered.brief.meeting.model_copy(update=own)
    earlier = tuple(corrections[:-1])
    brief = ordered.brief.model_copy(update={"meeting": meeting, "earlier_corrections": earlier})
    words = load_catalogue(meeting.language, templates.catalogue)
    if outsider := order.audience is Audience.OUTSIDER:
        brief = for_outsider(brief, words)
    verdict, recorded = count_votes(brief.meeting, brief.question), ordered.recorded
    _require((verdict.outcome, verdict.tally) == (recorded.outcome, recorded.votes), ordered)

    whole = Description.of(brief, templates, ordered.files, limits, order.form_as_stated, outsider)
    stored = Fragment.from_bytes(StoredBlock(ordered.block).block())
    if outsider:
        shown = with_lists_counted(whole, words)
        block = shown.block()
        _require({e.text() for e in block.inserts} <= {e.text() for e in stored.inserts}, ordered)
        return shown, block
    if (shown := whole.in_extract()) is whole:
        return shown, stored
    _require(whole.block().text() == stored.text(), ordered)
    return shown, shown.block()


def _corrections(order: ExtractOrder, words: Catalogue) -> list[Correction]:
    """Those that changed any of the questions. One that changed only some says which."""
    printed = []
    for each in order.corrections:
        changed = [q.recorded.number for q in order.questions if q.key in each.question_keys]
        # A reason may say who voted wrongly, so an outsider is given none.
        told = each.of_one_question and order.audience is Audience.MEMBER
        reason = each.reason if told else words.say("stated in the minutes")
        if 0 < len(changed) < len(order.questions):
            reason = f"{reason.removesuffix('.')} ({wording.invited_for(words, changed)})"
        if changed:
            printed.append(Correction(date=each.date, reason=reason))
    return printed


def _require(as_in_protocol: bool, ordered: OrderedQuestion) -> None:
    if not as_in_protocol:
        number = ordered.recorded.number
        text = message(
            "extract.would_differ",
            "Question {question} would not read as it does in this protocol, which was made by an "
            "earlier release or with other templates. Use the question's own extract, or issue a "
            "new version.",
            question=number,
        )
        raise Refusal(ErrorCode.CONFLICT, text, number)
