import yaml

import minutary
from tests.support.meetings import MEMBERS, MeetingFolder
from tests.support.systems import minutary as run


def test_the_next_folder_needs_only_a_date_and_votes(tmp_path):
    members = [*MEMBERS, {"name": "Eve Gray", "attended": False}]
    old, new = MeetingFolder(tmp_path / "old", members=members), tmp_path / "new"
    old.data["correction"] = {"date": "2026-05-01", "reason": "A slip."}
    old.questions[1] |= {"votes": {"bond": "recused"}, "outcome": "deferred"}
    (old.path / "templates/finance").mkdir(parents=True)
    (old.path / "templates/finance/settings.yaml").write_text("rollCall: true")

    assert "1 deferred question was carried over" in run("next", old.save(), new).stdout
    files = {str(path.relative_to(new)) for path in new.rglob("*.*")}
    assert files == {"meeting.yaml", "drafts/2.docx", "templates/finance/settings.yaml"}
    written = yaml.safe_load((new / "meeting.yaml").read_text())
    assert (written["number"], written["date"], "correction" in written) == ("8", None, False)
    assert written["members"] == [*MEMBERS, {"name": "Eve Gray"}]
    assert written["questions"] == [{"title": "Crane 2", "sourceFileId": "drafts/2.docx"}]

    written["date"], written["questions"][0]["votes"] = "2026-04-25", "unanimous"
    (new / "meeting.yaml").write_text(yaml.safe_dump(written))
    assert "nothing was written" in run("next", old, new, status=1).stderr
    assert not minutary.check(new)
