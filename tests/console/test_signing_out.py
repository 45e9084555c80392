from minutary_gateway.console import ConsoleSettings
from tests.console.helpers import Visitor
from tests.support.gateway import api_keys, running_gateway

ENTRIES, AS = api_keys(clerk=["credit"])
KEY = AS["clerk"]["Authorization"].removeprefix("Bearer ")


def test_signing_out_ends_that_session_on_every_gateway(tmp_path, database_url):
    options = {"api_keys": ENTRIES, "console": ConsoleSettings(session_secret="s" * 32)}
    with (
        running_gateway(tmp_path, database_url, **options) as first,
        running_gateway(tmp_path, database_url, **options) as second,
        Visitor(first.url) as leaving,
        Visitor(first.url) as staying,
    ):
        download = f"/protocols/{first.record_protocol(first.upload(headers=AS['clerk']))}/file"
        for visitor in (leaving, staying):
            visitor.submit("/sign-in", {"key": KEY})
        copied, other = (each.cookies["minutary-session"] for each in (leaving, staying))

        def status(cookie):
            headers = {"Cookie": f"minutary-session={cookie}"}
            return second.http.get(download, headers=headers).status_code

        assert status(copied) == 200
        leaving.submit("/sign-out")
        assert [status(each) for each in (copied, f"{copied}=", other)] == [401, 401, 200]
