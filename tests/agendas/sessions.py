"""An agenda service of another shape than the published contract's."""

from tests.support.manual import example

MAPPING = example("agenda-service.md", "A service of another shape", "yaml")


def participant(number, name, role="MEMBER", present=True):
    return {"person": {"id": number, "fullName": name}, "role": role, "present": present}


def item(number, subject, route, state, **files):
    attached = [{"kind": kind, "ref": ref} for kind, ref in files.items()]
    return {"itemId": number, "subject": subject, "route": route, "state": state, "files": attached}


class Sessions:
    """The service that the manual's mapping describes."""

    def __init__(self):
        self.session = {
            "id": 981,
            "reg-no": "14/2026",
            "startsAt": "2026-04-17T22:30:00.000Z",
            "form": "F-12",
            "body": {"title": "Кредитный комитет", "code": "CC"},
            "participants": [
                participant(1, "Орлова Анна Сергеевна", "HEAD"),
                participant(0, "Белов Игорь Павлович"),
                participant(3, "Ким Олег Юрьевич", present=False),
                participant(4, "Зуева Мария Ильинична", "SECRETARY"),
            ],
        }
        self.items = [
            item(501, "О лимите", "OWN", "VOTED", MEMO="d-1", DRAFT="d-2"),
            item(502, "О реструктуризации", "RISK", "VOTED", EXTRACT="d-3"),
            item(503, "О плане", "OWN", "POSTPONED"),
        ]
        self.ballots = [{"voter": 1, "choice": 1}, {"voter": 0, "choice": 0}, {"voter": 3}]

    def __call__(self, request):
        match request.url.path.split("/")[1:]:
            case ["sessions", _] if request.query_params["expand"] == "participants":
                return {"data": self.session}
            case ["sessions", _, "items"]:
                start = 2 * int(request.query_params["page"])
                return {"content": self.items[start : start + 2], "totalElements": 3}
            case ["items", "501", "ballots"]:
                return self.ballots
        return 404
