"""The one suite that every file store passes."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import httpx
import pytest

from minutary.errors import LinkDown, Refusal
from minutary.files import verified
from minutary.stored_file import StoredFile
from minutary_cli.local.ports import HOST, free_port
from minutary_cli.sandbox import Sandbox
from tests.support.manual import example, exported
from tests.support.refusals import refused

MEETING = Path(__file__).parents[2] / "examples/board/meeting.yaml"
HOUR = timedelta(hours=1)


@dataclass
class Place:
    variables: dict
    put: Callable
    """Stores a file of the company's own."""
    address: str | None = None
    """The variable that holds the server's URL."""


def in_the_manual(heading):
    return exported(example("file-stores.md", heading, "sh"))


def writing_into(folder):
    def put(key, content):
        (folder / key).parent.mkdir(parents=True, exist_ok=True)
        (folder / key).write_bytes(content)

    return put


@pytest.fixture
def directory(tmp_path):
    (variable,) = in_the_manual("A directory")
    return Place({variable: tmp_path / "files"}, writing_into(tmp_path / "files"))


@pytest.fixture
def s3(seaweedfs, tmp_path):
    (tmp_path / "secret").write_text(seaweedfs.variables["MINUTARY_S3_SECRET_ACCESS_KEY"] + "\n")
    here = {
        "MINUTARY_S3_ENDPOINT": seaweedfs.url,
        "MINUTARY_S3_SECRET_ACCESS_KEY_FILE": tmp_path / "secret",
        "MINUTARY_FILES_PREFIX": uuid4().hex,
    }
    return Place(in_the_manual("S3") | here, seaweedfs.bucket().put, "MINUTARY_S3_ENDPOINT")


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meeting")
    (folder / MEETING.name).write_bytes(MEETING.read_bytes())
    with Sandbox(folder, tmp_path_factory.mktemp("saved")) as sandbox:
        yield sandbox


@pytest.fixture
def ecm(sandbox):
    return Place(sandbox.variables, writing_into(sandbox.folder), "MINUTARY_ECM_URL")


@pytest.fixture
def put_server(seaweedfs):
    url = f"{seaweedfs.filer_url}/{uuid4().hex}"

    def put(key, content):
        httpx.put(f"{url}/{quote(key)}", content=content).raise_for_status()

    variables = in_the_manual("A server that takes PUT") | {"MINUTARY_ECM_URL": url}
    return Place(variables, put, "MINUTARY_ECM_URL")


NEED_SEAWEEDFS = [pytest.param(name, marks=pytest.mark.programs) for name in ("s3", "put_server")]


@pytest.fixture(params=["directory", "ecm", *NEED_SEAWEEDFS])
def place(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def store(place, open_store):
    return open_store(place.variables)


async def streamed(store, key):
    return [piece async for piece in store.stream(key)]


async def listed(store, before):
    return {key async for key in store.own_files(datetime.now(UTC) + before)}


@pytest.mark.parametrize("content", [b"", b"\r\n--\r\n", bytes(range(256))], ids=len)
async def test_what_is_saved_comes_back(store, content):
    key = await store.save(content, "extract.docx")
    assert await store.load(key) == content
    assert b"".join(await streamed(store, key)) == content


async def test_a_large_file_goes_from_disk_and_comes_back_in_pieces(store, tmp_path):
    content = random.Random(0).randbytes(12_000_000)  # S3 takes this in three parts.
    (tmp_path / "large").write_bytes(content)
    pieces = await streamed(store, await store.save(tmp_path / "large", "protocol.docx"))
    assert b"".join(pieces) == content
    assert max(map(len, pieces)) < len(content) / 2


@pytest.mark.parametrize("size", [10, 2_000_000])
async def test_a_lost_file_is_noticed_by_its_hash_and_can_be_put_back(store, tmp_path, size):
    content = random.Random(0).randbytes(size)
    (tmp_path / "original").write_bytes(content)
    damaged, gone = await store.save(content[:-1], "a.docx"), await store.save(content, "a.docx")
    await store.delete(gone)
    for key, code in ((damaged, "SOURCE_CHANGED"), (gone, "SOURCE_NOT_FOUND")):
        with refused(code, key):
            await verified.verify(store, StoredFile.of(key, content))
        restored = await store.restore(key, tmp_path / "original", "a.docx")
        await verified.download(store, StoredFile.of(restored, content), tmp_path / "copy")
        assert (tmp_path / "copy").read_bytes() == content
        assert (restored == key) == store.can_list, "only an ECM assigns its own keys"
    with refused("LIMIT_EXCEEDED"):
        await verified.measure(store, restored, size - 1)


async def test_saves_at_once_under_one_name_each_get_their_own_key(store):
    contents = [str(number % 20).encode() for number in range(40)]
    keys = await asyncio.gather(*(store.save(content, "extract.docx") for content in contents))
    assert len(set(keys)) == 40
    assert await asyncio.gather(*map(store.load, keys)) == contents


@pytest.mark.parametrize("key", ["Проекты/№ 5 «Север».docx", "a+b & 100%25 #1 [v2].docx"])
async def test_a_company_s_file_is_read_by_its_key(store, place, key):
    place.put(key, b"draft")
    assert await store.load(key) == b"draft"


async def test_a_file_replaced_under_its_key_is_read_anew(store, place):
    for content in (b"100 roubles", b"900 roubles"):
        place.put("replaced.docx", content)
        assert await store.load("replaced.docx") == content


@pytest.mark.parametrize(
    "key",
    ["absent.docx", "", "/", ".", "../up", "a/../b", "a\0b", "x" * 2000],
    ids=lambda key: repr(key[:12]),
)
async def test_a_key_with_no_file_is_not_found(store, key):
    with refused("SOURCE_NOT_FOUND"):
        await store.load(key)
    with refused("SOURCE_NOT_FOUND"):
        await streamed(store, key)


async def test_the_limit_is_exact(store):
    key = await store.save(b"12345", "extract.docx")
    assert await store.load(key, 5) == b"12345"
    with refused("LIMIT_EXCEEDED", "limit of 4 bytes"):
        await store.load(key, 4)


async def test_deleting_twice_is_no_error_and_spares_other_files(store):
    gone, kept = [await store.save(b"same", "extract.docx") for _ in range(2)]
    await store.delete(gone)
    await store.delete(gone)
    with refused("SOURCE_NOT_FOUND"):
        await store.load(gone)
    assert await store.load(kept) == b"same"


async def test_the_list_holds_only_its_own_old_files(store, place):
    key = await store.save(b"ours", "extract.docx")
    place.put(f"{key.rpartition('/')[0] or 'minutary'}/theirs.docx", b"theirs")
    assert await listed(store, HOUR) == ({key} if store.can_list else set())
    assert await listed(store, -HOUR) == set()


@pytest.mark.parametrize("place", ["directory", NEED_SEAWEEDFS[0]], indirect=True)
async def test_a_store_with_keys_of_minutary_s_own_deletes_no_other(store, place, open_store):
    neighbour = open_store(place.variables | {"MINUTARY_FILES_PREFIX": "neighbour"})
    place.put("drafts/theirs.docx", b"theirs")
    for key in ("drafts/theirs.docx", await neighbour.save(b"theirs", "extract.docx")):
        with refused("FORBIDDEN", "didn't write"):
            await store.delete(key)
        assert await store.load(key) == b"theirs"


@pytest.mark.parametrize("place", ["ecm", NEED_SEAWEEDFS[0]], indirect=True)
async def test_wrong_credentials_are_refused_and_not_quoted(place, open_store):
    wrong = dict.fromkeys(["MINUTARY_ECM_TOKEN", "MINUTARY_S3_SECRET_ACCESS_KEY"], "wrong-secret")
    store = open_store(place.variables | wrong)
    for call in (store.load("a.docx"), store.save(b"a", "extract.docx")):
        with refused("FORBIDDEN", "Check MINUTARY_") as caught:
            await call
        assert "wrong-secret" not in caught.value.message


@pytest.mark.parametrize("place", ["ecm", NEED_SEAWEEDFS[0]], indirect=True)
async def test_a_server_that_is_down_is_worth_another_try(store, place, open_store):
    key = await store.save(b"a", "extract.docx")
    down = open_store(place.variables | {place.address: f"http://{HOST}:{free_port()}"})
    for call in (down.load(key), streamed(down, key), down.save(b"a", "a"), down.delete(key)):
        with pytest.raises(LinkDown):
            await call


@pytest.mark.parametrize("place", ["ecm", NEED_SEAWEEDFS[0]], indirect=True)
async def test_each_call_is_a_client_span_that_names_no_file(store, spans):
    key = await store.save(b"a", "extract.docx")
    await streamed(store, key)
    await store.delete(key)
    with pytest.raises(Refusal):
        await store.load("borrower.docx")
    assert [span.name.split()[1] for span in spans()] == ["save", "load", "delete", "load"]
    assert [span.status.is_ok for span in spans()] == [True, True, True, False]
    assert {span.kind.name for span in spans()} == {"CLIENT"}
    assert not any(word in span.to_json() for span in spans() for word in (key, "borrower"))
