import pytest

from tests.integration.company import running_company


@pytest.fixture(scope="package")
def shared_company(tmp_path_factory):
    with running_company(tmp_path_factory.mktemp("company")) as running:
        yield running


@pytest.fixture
def company(shared_company):
    for stand_in in (shared_company.sandbox.agenda_service, shared_company.sandbox.ecm):
        stand_in.set()
        stand_in.calls.clear()
    return shared_company


@pytest.fixture
def member(company):
    with company.client("orlova", "credit") as client:
        yield client


@pytest.fixture
def replace_draft(company):
    """Gives the draft of question 2 other content under the same key, for this test."""
    draft = company.sandbox.folder / "drafts/guarantee.docx"
    original = draft.read_bytes()
    yield draft.write_bytes
    draft.write_bytes(original)
