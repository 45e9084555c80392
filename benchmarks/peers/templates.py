"""The peers' templates. They are plainer than Minutary's, and have few styles to load."""

from pathlib import Path

from examples.build_drafts import blank, save

AGENDA = (
    "{%p for question in questions %}",
    "{{ question.number }}. {{ question.title }}",
    "{%p endfor %}",
)
BLOCKS = (
    "{%p for question, draft in blocks %}",
    "{{ question.number }}. {{ question.title }}",
    "{%p for vote in ('for', 'against', 'abstain') %}",
    "{{ vote }}: {{ (question.votes.values()|list).count(vote) }}",
    "{%p endfor %}",
    "RESOLVED:",
    "{{p draft }}",
    "{%p endfor %}",
)


def write_templates(folder: Path) -> Path:
    folder.mkdir(parents=True)
    for name, lines in {
        "blank": (),
        "extract": _page("EXTRACT FROM MINUTES", *BLOCKS),
        "protocol": _page("MINUTES", *AGENDA, *BLOCKS),
    }.items():
        document = blank()
        for line in lines:
            document.add_paragraph(line)
        save(document, folder / f"{name}.docx")
    return folder


def _page(title: str, *body: str) -> tuple[str, ...]:
    return (
        "{{ meeting.organization }}, {{ meeting.committee.name }}",
        title + " No. {{ meeting.number }} of {{ meeting.date }}",
        "Present: {{ meeting.members|join(', ', 'name') }}",
        *body,
        "Secretary {{ meeting.secretary.name }}",
    )
