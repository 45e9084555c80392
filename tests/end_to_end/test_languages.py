"""A catalogue goes wherever its meeting does, and what was signed stays signed."""

from tests.documents.test_languages import GERMAN, PLACE
from tests.end_to_end.runs import Agenda
from tests.end_to_end.test_corrections import (
    as_in_the_first_release,
    correct,
    rewrite_editions,
    sign,
)


def test_an_uploaded_catalogue_is_printed_and_counts_as_part_of_the_meeting(embedded, cranes):
    cranes.data["language"] = "de"
    file = cranes.save() / PLACE
    file.parent.mkdir(parents=True)
    file.write_text(GERMAN, encoding="utf-8")
    agenda = Agenda(embedded, cranes)
    signed = sign(agenda)
    assert "TAGESORDNUNG" in agenda.text(signed)
    assert "Der Beschluss wurde" in agenda.text(signed, "1")

    file.write_text(GERMAN.replace("wurde vertagt", "wurde verschoben"), encoding="utf-8")
    assert "is finalized, and the meeting has changed" in agenda.upload().run().error_message


def test_a_meeting_in_en_us_that_the_first_release_signed_as_en_stays_so(embedded, cranes):
    cranes.data["language"] = "en"
    agenda = Agenda(embedded, cranes)
    signed = sign(agenda)
    rewrite_editions(agenda, as_in_the_first_release)

    cranes.data["language"] = "en-US"
    assert agenda.upload().generate()[0].protocol_id == signed.protocol_id

    cranes.questions[1]["title"] = "A taller crane"
    correct(cranes, 2, "A title")
    corrected, remade = agenda.upload().generate()
    assert remade == ["2"]
    assert "Corrected on 2 May 2026." in agenda.text(corrected)
