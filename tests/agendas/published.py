"""A small service that keeps the published contract, until a test spoils it."""

import inspect
from uuid import UUID

AGENDA_ID = UUID("0b6f3c52-7a1e-4d09-9c55-3e2f8a41d7b6")
AGENDA = {
    "number": "7",
    "date": "2026-04-18",
    "organization": "Example Bank",
    "committee": {"name": "Credit Committee", "type": "credit"},
    "members": [{"id": "ann", "name": "Ann Reed", "role": "chair"}, {"id": "bo", "name": "Bo Li"}],
}
QUESTIONS = [{"id": f"q{n}", "title": f"Loan {n}", "decision": "Lend."} for n in range(1, 6)]
VOTE = {"questionId": "q1", "memberId": "ann", "vote": "for"}


def service(agenda=AGENDA, questions=None, votes=None):
    """Each is a whole reply, or a function from the request to one."""
    replies = {
        f"/agendas/{AGENDA_ID}": agenda,
        f"/agendas/{AGENDA_ID}/questions": questions or {"items": QUESTIONS},
        f"/agendas/{AGENDA_ID}/votes": votes or {"items": [VOTE]},
    }

    def answer(request):
        reply = replies.get(request.url.path, 404)
        return reply(request) if inspect.isfunction(reply) else reply

    return answer
