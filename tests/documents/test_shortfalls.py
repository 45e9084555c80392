"""A protocol that Word can't hold says so, and names the question."""

from tests.documents.builders import generate, meeting_of, question
from tests.support import docx_writing as w


def test_a_protocol_with_too_many_lists_names_the_limit_and_the_question():
    lists = "".join(w.list_of(at, restart=1) for at in range(1, 701))
    items = (w.item("Point", at) for at in range(1, 701))
    files = {"a.docx": w.word_file(*items, numbering=w.list_definition() + lists)}
    made = generate(meeting_of(*[question(sourceFileId="a.docx") for _ in range(4)]), files)
    (warning,) = made.warnings
    assert (warning.code, warning.question) == ("TOO_MANY_LISTS", "3")
    assert warning.message.startswith(
        "Question 3: from here on the document has more than the 2,047"
    )
