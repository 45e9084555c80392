"""An HTTP client that uses the console like a browser with no scripts, and meetings to upload."""

from pathlib import Path

import httpx
import lxml.html

from tests.support.docx_writing import word_file
from tests.support.gateway import meeting, zipped

EXAMPLES = Path(__file__).parents[2] / "examples"
MEMBERS = [
    {"id": "ada", "name": "Ada Moss", "role": "chair"},
    {"id": "ben", "name": "Ben Ito"},
    {"id": "cy", "name": "Cy Roth"},
]


class Visitor(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=60, verify=False, follow_redirects=True, **options)

    def page(self, address, status=200):
        return parsed(self.get(address), status)

    def submit(self, address, fields=None, files=(), **options):
        """`files` are (control, name, content). The token is sent unless `fields` has one."""
        fields = {"token": self.token, **(fields or {})}
        parts = [(name, (None, str(value))) for name, value in fields.items()]
        parts += [(control, (name, content)) for control, name, content in files]
        return self.post(address, files=parts, **options)

    def upload(self, content=None):
        """Uploads a zip and returns the address of the meeting's page."""
        files = [("zip", "meeting.zip", content or valid_zip())]
        answer = self.submit("/meetings?confirmed", files=files)
        return answer.raise_for_status().url.path

    def sign_in(self, provider, user, back="/", **claims):
        provider.add_user(user, **claims)
        asked = self.get("/sign-in", params={"back": back}, follow_redirects=False)
        return self.post(asked.headers["location"], data={"sub": user})

    @property
    def token(self):
        if "minutary-token" not in self.cookies:
            self.get("/")
        return self.cookies["minutary-token"]


def parsed(answer, status=200):
    assert answer.status_code == status, answer.text.partition("<main")[2]
    assert answer.headers["content-type"] == "text/html; charset=utf-8"
    return lxml.html.fromstring(answer.text)


def text(element):
    return " ".join(element.text_content().split())


def of_class(element, name):
    return [text(found) for found in element.find_class(name)]


def question(title, **more):
    typed = {} if {"sourceFileId", "prkkExtractFileId"} & more.keys() else {"decision": "Approve."}
    return {"title": title, "votes": {"all": "for"}, **typed, **more}


def meeting_of(*questions, **changes):
    return meeting(**{"members": MEMBERS, "questions": questions, **changes})


def valid_zip():
    loan = question("Secret loan", sourceFileId="drafts/loan.docx")
    return zipped(meeting_of(loan, question("Work plan")), {"drafts/loan.docx": word_file("Lend.")})
