"""A search's first page with 100,000 decisions stored, against 1,000, on each database."""

import datetime as dt
import random
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import at_most, show
from minutary_cli.local.child import running_together
from minutary_cli.local.postgres import LocalPostgres
from tests.support.gateway import Gateway, api_keys, running_gateway
from tests.support.register import Decided, add_version
from tests.support.servers import fresh_database, query

QUESTIONS = 25
WORDS = 80
RARE_MENTIONS = 5
COMMITTEES = "credit", "credit", "credit", "audit", "board"
OUTCOMES = *["adopted"] * 8, "rejected", "deferred"
FIRST_DAY, DAYS = dt.date(2016, 1, 1), 3650
VOCABULARY = [f"w{rank}" for rank in range(20_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))

KEYS, CALLERS = api_keys(admin=["*"], secretary=["credit", "audit"], reader=["credit:read"])
FILTERS = {"committee": "credit", "outcome": "adopted", "from": "2016-01-01", "to": "2020-12-31"}
# Each finds something at both sizes.
SEARCHES = {
    "no words": ("admin", {}),
    "common word": ("admin", {"q": "кредиту"}),
    "word in 3 %": ("admin", {"q": "залоги"}),
    "rare word": ("admin", {"q": "Северу"}),
    "common and rare": ("secretary", {"q": "кредиты Севера"}),
    "common, filtered": ("secretary", {"q": "кредиту", **FILTERS}),
    "rare, filtered": ("secretary", {"q": "Северу", **FILTERS}),
    "common, a reader": ("reader", {"q": "кредиту"}),
}


def meetings(decisions: int) -> Iterator[tuple[list[Decided], dict[str, object]]]:
    """Ten years of meetings. The rare word is spread over them, from the very first decision."""
    chance, count = random.Random(1), decisions // QUESTIONS

    def decided(place: int) -> Decided:
        words = chance.choices(VOCABULARY, cum_weights=ZIPF, k=WORDS)
        words.insert(WORDS // 2, "кредит" if place % 2 == 0 else "гарантия")
        words += ["залог"] * (chance.random() < 0.03)
        words += ["«Север»"] * (place % (decisions // RARE_MENTIONS) == 0)
        return Decided(" ".join(words[:6]), " ".join(words[6:]), OUTCOMES[place % len(OUTCOMES)])

    for n in range(count):
        day = FIRST_DAY + dt.timedelta(DAYS * n // count)
        details = {"committee": COMMITTEES[n % len(COMMITTEES)], "day": day, "sign": n % 7 < 6}
        yield [decided(n * QUESTIONS + at) for at in range(QUESTIONS)], details


def filled(running: ExitStack, folder: Path, server_url: str | None, decisions: int) -> Gateway:
    url = server_url and running.enter_context(fresh_database(server_url))
    gateway = running.enter_context(running_gateway(folder, url, api_keys=KEYS))
    for decided, details in meetings(decisions):
        gateway.run(add_version(gateway.backend.database, *decided, **details))
    if url:  # Autovacuum would have got to rows that came over the years.
        query(url, "VACUUM ANALYZE")
    return gateway


def sample(gateway: Gateway, caller: str, params: dict[str, str]) -> float:
    started = time.perf_counter()
    answer = gateway.http.get("/api/v2/decisions", params=params, headers=CALLERS[caller])
    milliseconds = (time.perf_counter() - started) * 1000
    assert answer.raise_for_status().json()["items"]
    return milliseconds


def compare(name: str, folder: Path, url: str | None, sizes: tuple[int, int], samples: int) -> bool:
    met = []
    with ExitStack() as running:
        gateways = [filled(running, folder / f"{name}-{size}", url, size) for size in sizes]
        for label, search in SEARCHES.items():
            pairs = [[sample(each, *search) for each in gateways] for _ in range(samples)]
            few, many = (
                show(f"{name}, {label}, {size:,} stored", times, "ms")
                for size, times in zip(sizes, zip(*pairs, strict=True), strict=True)
            )
            met.append(at_most(3, f"{name}, {label}, many / few", many / few))
    return all(met)


def main(few: int = 1000, many: int = 100_000, samples: int = 30) -> bool:
    with TemporaryDirectory() as scratch:
        folder, postgres = Path(scratch), LocalPostgres(Path(scratch, "postgres"))
        with running_together([postgres]):
            servers = {"SQLite": None, "PostgreSQL": postgres.url}
            met = [
                compare(name, folder, url, (few, many), samples) for name, url in servers.items()
            ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
