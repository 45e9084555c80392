"""Finds where a question ends in an extract: at its signatures or its certification."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_attachment
from minutary.documents.cutting.lines import AmbiguousLayout, Line
from minutary.documents.cutting.question_start import opens_a_question
from minutary.documents.cutting.signatures import SignatureForm, office_of, signature_form
from minutary.errors import OmissionReason as Reason
from minutary.locales.messages import message

CERTAIN = (SignatureForm.SIGNED, SignatureForm.CERTIFICATION)
SIGNERS = (*CERTAIN, SignatureForm.COLUMNS, SignatureForm.INLINE)
LONGEST_ENTRY = 200


class SignatureFinder:
    """Finds the signatures among the lines from a question's beginning to the end of the file."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._forms = [None, *map(signature_form, lines[1:])]
        self._keep_tables_whole()
        self._runs = [run for run in map(self._without_the_text, self._candidates()) if run]
        self._attachments = [at for at, line in enumerate(lines) if begins_an_attachment(line)]
        self.start = next((run.start for run in self._runs if self._ends_the_block(run)), None)
        """The place of the first line after the block."""

    def signatures(self) -> Iterator[tuple[Line, Reason]]:
        """Yields the lines to cut. An annex or a dissent after the block keeps its signatures."""
        if self.start is None:
            return
        attached = next((at for at in self._attachments if at > self.start), len(self._lines))
        for run in self._runs:
            certain = any(self._forms[at] in CERTAIN for at in run)
            if run.start < self.start or (run.start > self.start and not certain):
                continue
            certifying = False
            for at in run:
                certifying = certifying or self._forms[at] is SignatureForm.CERTIFICATION
                if at < attached or (certifying and run.stop == len(self._lines)):
                    yield self._lines[at], Reason.CERTIFICATION if certifying else Reason.SIGNATURE

    def _keep_tables_whole(self) -> None:
        """Rules out signatures in a table that has text, unless it lays out the whole page."""
        for table, group in groupby(range(len(self._lines)), lambda at: self._lines[at].item.table):
            rows = list(group)
            text = [at for at in rows if self._forms[at] is None]
            if table is None or not text:
                continue
            layout = any(phrases.DECIDED.match(self._lines[at].words) for at in text)
            for at in rows:
                if not layout or at < text[-1]:
                    self._forms[at] = None

    def _candidates(self) -> Iterator[range]:
        for formed, group in groupby(range(len(self._lines)), lambda at: bool(self._forms[at])):
            places = list(group)
            stop = places[-1] + 1
            # A picture is a seal between signatures, but may be a scanned annex after them.
            while formed and stop > places[0] and not self._lines[stop - 1].sentences:
                stop -= 1
            if formed:
                yield range(places[0], stop)

    def _without_the_text(self, run: range) -> range:
        """Drops from a run of signature-like lines those at its top that end the decision."""
        start = run.start
        while start < run.stop and not self._begins_signatures(range(start, run.stop)):
            table = self._lines[start]
            start += 1
            while start < run.stop and self._lines[start].shares_a_table_with(table):
                start += 1
        if start < run.stop and start - run.start > 1 and self._runs_into_signatures(start):
            last, previous = self._lines[start - 1], self._lines[start - 2]
            raise AmbiguousLayout(
                message(
                    "prkk.signature_or_text",
                    "{line} may be a signature or go on from {previous}.",
                    line=last.quoted,
                    previous=previous.quoted,
                )
            )
        return range(start, run.stop)

    def _runs_into_signatures(self, start: int) -> bool:
        columns = self._forms[start - 2 : start] == [SignatureForm.COLUMNS] * 2
        return columns and not self._lines[start - 1].in_table and not self._lines[start].gap

    def _begins_signatures(self, run: range) -> bool:
        at = run.start
        line, form = self._lines[at], self._forms[at]
        if form in CERTAIN:
            specimen = self._lines[at - 1].words.endswith(":") and self._introduces(at - 1)
            return form is SignatureForm.CERTIFICATION or bool(line.gap) or not specimen
        if form is SignatureForm.IMPRINT or not any(self._forms[each] in SIGNERS for each in run):
            return False
        if form is SignatureForm.PIECE:
            return self._tops_a_signature(run)
        return not self._is_listed(at) and not self._precedes_a_surer_signature(run)

    def _tops_a_signature(self, run: range) -> bool:
        """Whether the run starts with a rule, a closing formula, or a signer's name or caption."""
        line, below = self._lines[run.start], self._lines[run.start + 1]
        if phrases.NAME.search(line.words):
            nameless = office_of(below) or phrases.POST.match(below.words)
            stacked = nameless and not phrases.NAME.search(below.words) and not below.gap
            alone = phrases.NAME.fullmatch(line.words)
            return bool(stacked and alone) and not self._is_listed(run.start)
        if phrases.SIGNERS.match(line.words):
            return self._forms[run.start + 1] is SignatureForm.SIGNED and not office_of(below)
        formulas = (phrases.CLOSING, phrases.ELLIPSIS, phrases.DATED, phrases.SIGNING_LINE)
        formal = any(each.match(line.words) for each in formulas)
        heads_a_table = line.shares_a_table_with(below) and phrases.SIGNING_LINE.search(line.words)
        return bool(formal or heads_a_table) and not self._introduces(run.start - 1)

    def _is_listed(self, at: int) -> bool:
        """Whether a line goes on with a list of people that the decision has introduced."""
        line, previous = self._lines[at], self._lines[at - 1]
        if self._introduces(at - 1):
            return previous.words.endswith(":") or not line.gap
        bare = phrases.OFFICE.fullmatch(line.words.partition(":")[0])
        if bare and (previous.number or not phrases.NAME.search(line.words)):
            return False
        if line.gap > previous.gap or (line.padded and not previous.padded):
            return False
        if previous.in_table != line.in_table:
            return False
        entries = takewhile(self._is_an_entry, range(at - 1, 0, -1))
        return self._introduces(min(entries, default=at) - 1)

    def _is_an_entry(self, at: int) -> bool:
        words = self._lines[at].words
        person = self._forms[at] or phrases.NAME.search(words) or phrases.OFFICE.match(words)
        is_prose = (
            phrases.CLAUSE.match(words)
            or opens_a_question(self._lines[at])
            or self._lines[at].must_stay
        )
        return (
            bool(person)
            and not is_prose
            and len(words) < LONGEST_ENTRY
            and not self._introduces(at)
        )

    def _introduces(self, at: int) -> bool:
        """Whether a line introduces people: «Избрать:», or an appointment that names nobody."""
        words = self._lines[at].words
        if words.endswith(":"):
            return self._forms[at] is None
        appoints = phrases.APPOINTING.search(words) or self._leaves_the_elected_unnamed(at)
        return bool(appoints) and not phrases.NAME.search(words)

    def _leaves_the_elected_unnamed(self, at: int) -> bool:
        """Whether the question is an election, and its decision has so far named nobody."""
        if self._forms[at] or not phrases.ELECTION.search(self._lines[0].words):
            return False
        for line in reversed(self._lines[: at + 1]):
            if phrases.NAME.search(line.words) or phrases.OUTCOME.search(line.words):
                return False
            if phrases.DECIDED.match(line.words):
                return True
        return False

    def _precedes_a_surer_signature(self, run: range) -> bool:
        """Whether a surer signature follows, so that this line only names someone."""
        line, form = self._lines[run.start], self._forms[run.start]
        if not phrases.NAME.search(line.words):
            return False
        for at in takewhile(lambda at: self._forms[at] is not SignatureForm.CERTIFICATION, run[1:]):
            surer = self._forms[at] in (SignatureForm.SIGNED, SignatureForm.COLUMNS)
            if form is SignatureForm.INLINE and surer and office_of(self._lines[at]):
                return True
            if office_of(line) and office_of(self._lines[at]) == office_of(line):
                return True
            if (
                self._lines[at].gap
                and self._forms[at] is SignatureForm.SIGNED
                and office_of(self._lines[at])
            ):
                return True
        return False

    def _ends_the_block(self, run: range) -> bool:
        forms = {self._forms[at] for at in run}
        later = [each for each in self._runs if each.start > run.start]
        if any(at < run.start for at in self._attachments):
            official = any(office_of(self._lines[at]) for at in run)
            return (
                not later
                or SignatureForm.CERTIFICATION in forms
                or (official and SignatureForm.SIGNED in forms)
            )
        if forms & set(CERTAIN):
            return True
        stop = next((at for at in self._attachments if at >= run.stop), len(self._lines))
        if any(is_question_text(line) for line in self._lines[run.stop : stop]):
            return False
        following = next((each.start for each in later if each.start < stop), None)
        if following is None:
            return run.stop == stop or any(phrases.NAME.search(self._lines[at].words) for at in run)
        return (
            SignatureForm.COLUMNS in forms and self._forms[following] is SignatureForm.CERTIFICATION
        )


def is_question_text(line: Line) -> bool:
    """Whether a line is plainly a part of some question."""
    clause = line.number and (phrases.CLAUSE.match(line.words) or phrases.SUBJECT.match(line.words))
    return bool(opens_a_question(line) or clause or phrases.NAMED_HEADING.match(line.words))
