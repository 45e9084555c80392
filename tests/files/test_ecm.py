import pytest
from starlette.responses import JSONResponse, Response, StreamingResponse

from minutary.errors import LinkDown
from tests.support.manual import example, exported
from tests.support.refusals import refused


@pytest.fixture
def ecm(stub, open_store):
    def configured(**settings):
        variables = {f"MINUTARY_ECM_{name.upper()}": value for name, value in settings.items()}
        return open_store({"MINUTARY_FILE_STORE": "ecm", "MINUTARY_ECM_URL": stub.url} | variables)

    return configured


async def test_the_manual_s_ecm_that_assigns_ids(stub, open_store):
    nodes, api = {}, "/alfresco/api/-default-/public/alfresco/versions/1/nodes"

    async def alfresco(request):
        if request.headers["Authorization"] != "Basic bWludXRhcnk6c2VjcmV0":
            return 401
        match request.method, request.url.path.removeprefix(api).split("/")[1:]:
            case "POST", ["-my-", "children"]:
                async with request.form() as form:
                    nodes["de8f"] = (
                        form["relativePath"],
                        form["name"],
                        await form["filedata"].read(),
                    )
                return JSONResponse({"entry": {"id": "de8f"}}, 201)
            case "GET", [node, "content"]:
                return Response(nodes[node][2])
            case "DELETE", [node]:
                del nodes[node]
                return 204

    stub.answer = alfresco
    variables = exported(example("file-stores.md", "An ECM that assigns ids", "sh"))
    variables["MINUTARY_ECM_URL"] = variables["MINUTARY_ECM_URL"].replace(
        "https://ecm.example.com", stub.url
    )
    store = open_store(variables)
    assert await store.save(b"minutes", "protocol.docx") == "de8f"
    folder, name, _ = nodes["de8f"]
    assert (folder, name.partition("-")[2]) == ("Minutes", "protocol.docx")
    assert await store.load("de8f") == b"minutes"
    await store.delete("de8f")
    assert not nodes


def located(url):
    return Response(status_code=201, headers={"Location": url})


@pytest.mark.parametrize(
    ("settings", "reply", "key"),
    [
        ({"key_path": "[0].id"}, [{"id": 42}], "42"),
        ({"key_in": "text"}, Response('"a-1"\n'), "a-1"),
        ({"key_in": "header", "key_header": "X-Id"}, Response(headers={"X-Id": "a/1"}), "a/1"),
        ({"key_in": "header"}, located("/files/a%2F1"), "a/1"),
        ({"key_in": "header"}, located("/files/a-1?version=1"), "a-1"),
        ({"key_in": "header", "load_path": "/d/{key}/raw"}, located("/api/d/a-1/raw"), "a-1"),
        ({"key_in": "header", "load_path": "/d/{key}/raw"}, located("/api/d/a-1"), "a-1"),
        ({"key_in": "header", "load_path": "/get?id={key}"}, located("/get?id=a-1"), "a-1"),
    ],
)
async def test_the_key_is_taken_from_where_the_settings_say(stub, ecm, settings, reply, key):
    stub.answer = lambda _: reply
    assert await ecm(**settings).save(b"a", "extract.docx") == key


@pytest.mark.parametrize("reply", [204, {}, {"key": ""}, {"key": True}, Response("<html>")])
async def test_a_save_with_no_key_is_not_a_success(stub, ecm, reply):
    stub.answer = lambda _: reply
    with refused("CONTRACT_MISMATCH", "MINUTARY_ECM_KEY_PATH"):
        await ecm().save(b"a", "extract.docx")


@pytest.mark.parametrize(
    ("status", "code"),
    [
        (507, "STORAGE_FULL"),
        (413, "LIMIT_EXCEEDED"),
        (403, "FORBIDDEN"),
        (302, "DEPENDENCY_UNAVAILABLE"),
    ],
)
async def test_a_refused_save_says_why(stub, ecm, status, code):
    stub.answer = lambda _: status
    with refused(code):
        await ecm().save(b"a", "extract.docx")


@pytest.mark.parametrize("upload", ["raw", "multipart"])
async def test_a_file_is_sent_whole_again_with_a_new_token(stub, other_stub, ecm, tmp_path, upload):
    other_stub.answer = lambda _: {"access_token": "token"}
    stub.answer = lambda _: {"key": "a"} if len(stub.requests) > 1 else 401
    (tmp_path / "file").write_bytes(b"the minutes")
    store = ecm(upload=upload, token_url=other_stub.url, client_id="id", client_secret="secret")
    assert await store.save(tmp_path / "file", "protocol.docx") == "a"
    assert b"the minutes" in stub.requests[1].content
    assert stub.requests[1].headers["Content-Length"] == str(len(stub.requests[1].content))


async def test_a_key_cannot_change_the_request(stub, ecm):
    with refused("SOURCE_NOT_FOUND"):
        await ecm().load("a/b?c=d#e")
    assert stub.requests[0].scope["raw_path"] == b"/files/a%2Fb%3Fc%3Dd%23e"


async def test_a_download_that_breaks_off_is_not_taken_for_the_file(stub, ecm):
    stub.answer = lambda _: StreamingResponse([b"half"], headers={"Content-Length": "8"})
    with pytest.raises(LinkDown):
        await ecm().load("a")
    with pytest.raises(LinkDown):
        [piece async for piece in ecm().stream("a")]


async def test_with_no_delete_path_nothing_is_deleted(stub, ecm):
    store = ecm()
    assert not store.can_delete
    with refused("FORBIDDEN", "MINUTARY_ECM_DELETE_PATH"):
        await store.delete("a")
    assert not stub.requests


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"url": ""}, "needs MINUTARY_ECM_URL"),
        ({"load_path": "/files"}, "must contain {key}"),
        ({"load_path": "/files/{id}"}, "{id} is unknown"),
        ({"load_path": "https://ecm/{key}"}, "follows the service's base URL"),
        ({"key_path": "doc-id"}, "double quotes"),
        ({"ca": "/etc/ca.pem"}, "add _FILE"),
    ],
)
def test_a_wrong_setting_is_refused_at_the_start(ecm, settings, message):
    with pytest.raises(ValueError, match=message):
        ecm(**settings)
