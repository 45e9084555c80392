"""A secretary's steps over plain HTTP, each through the form that its page offers."""

from itertools import count

from tests.console.forms import Form
from tests.console.helpers import meeting_of, question, text
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped

_NUMBERS = count(1)


def loan_and_plan(**changes):
    """A meeting's zip, under a number that no other has."""
    loan = question("Loan", sourceFileId="drafts/loan.docx")
    held = meeting_of(loan, question("Plan"), **{"number": str(next(_NUMBERS))} | changes)
    return zipped(held, {"drafts/loan.docx": word_file("Lend.")})


def headline(page):
    return text(page.find(".//h2"))


def buttons(page):
    return [
        text(each) for each in page.xpath("//main//button | //main//a[contains(@class, 'button')]")
    ]


class Secretary:
    def __init__(self, system, visitor, content):
        self.system, self.visitor = system, visitor
        self.agenda_id = system.client.upload(content).agenda_id
        self.home = f"/meetings/{self.agenda_id}"

    def page(self, part=""):
        return self.visitor.page(self.home + part)

    def form(self, part, action=None):
        return Form.at(self.visitor, self.home + part, action and self.home + action)

    def vote(self, cell, vote):
        return self.form("/votes").send({f"vote-{cell}": vote})

    def generate(self):
        """Returns the address of the version."""
        return self._made(Form.at(self.visitor, self.home, "/tasks").element)

    def correct(self, reason, date="2026-05-01"):
        return self._made(self.form("", "/correction").element, reason=reason, date=date)

    def finalize(self, version):
        Form.at(self.visitor, f"{version}/finalize").send()
        return version

    def _made(self, form, **typed):
        answer = self.visitor.submit(form.action, dict(form.form_values()) | typed)
        self.task = answer.raise_for_status().url.path
        return f"/protocols/{self.system.client.wait(self.task.split('/')[-1]).protocol_id}"
