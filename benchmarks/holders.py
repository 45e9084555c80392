"""`minutary generate` on ten times the holders, read with their weights from a vote sheet."""

import json
import sys
from decimal import Decimal
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from benchmarks.figures import at_most, show
from benchmarks.processes import Cost, cost_of
from minutary_cli.local.service import MINUTARY

# Few surnames, so that holders share the words of their names, as real ones do.
SURNAMES = [f"{a}{b}ов" for a, b in product(("Ор", "Бе", "Ко", "Зу", "Ра"), "лмнрстздвк")]
NAMES = ("Иван", "Пётр", "Олег", "Игорь", "Андрей", "Илья", "Юрий", "Павел", "Лев", "Глеб")
FATHERS = [
    f"{stem}ович"
    for stem in ("Льв", "Петр", "Олег", "Иван", "Глеб", "Павл", "Марк", "Роман", "Денис", "Антон")
]


def write_meeting(folder: Path, holders: int, questions: int) -> list[Decimal]:
    """Writes the meeting, and returns the weight that voted for each question.

    A fifth of the holders stay away, and a tenth come by proxy.
    """
    random, book = Random(0), Workbook(write_only=True)
    sheet, in_favour = book.create_sheet(), [Decimal(0)] * questions
    sheet.append(["Собственник", "Площадь, м²", "Представитель", *range(1, questions + 1)])
    names = [" ".join(parts) for parts in product(SURNAMES, NAMES, FATHERS)]
    for seat, name in enumerate(names[:holders]):
        weight = Decimal(random.randrange(250, 1500)) / 10
        votes = random.choices(("за", "против", "воздержался"), (6, 3, 1), k=questions)
        votes = [] if seat % 5 == 4 else votes
        sheet.append([name, weight, names[seat - 1] if seat % 10 == 1 else None, *votes])
        for place, vote in enumerate(votes):
            in_favour[place] += weight * (vote == "за")
    book.save(folder / "votes.xlsx")
    meeting = {
        "number": "1",
        "date": "2026-04-18",
        "organization": "ТСЖ «Клён»",
        "committee": {"name": "Общее собрание", "unit": "м²"},
        "chair": "Лапина Анна Сергеевна",
        "votesFile": "votes.xlsx",
        "questions": [
            {"title": f"О ремонте подъезда {number}", "decision": "Отремонтировать."}
            for number in range(1, questions + 1)
        ],
    }
    (folder / "meeting.json").write_text(json.dumps(meeting))
    return in_favour


def measure(holders: int, questions: int, runs: int) -> list[Cost]:
    with TemporaryDirectory() as scratch:
        expected = write_meeting(Path(scratch), holders, questions)
        outs = [Path(scratch, f"out-{run}") for run in range(runs)]
        costs = [cost_of(*MINUTARY, "generate", scratch, "--out", out) for out in outs]
        record = json.loads((outs[0] / "protocol.json").read_bytes())
    assert [Decimal(each["weights"]["for"]) for each in record["questions"]] == expected
    return costs


def main(holders: int = 5000, questions: int = 20, runs: int = 3) -> bool:
    measure(2, 1, runs=1)  # compiles the bytecode
    seconds, cpu, peak_mb = [], [], 0.0
    for count in (holders // 10, holders):
        costs = measure(count, questions, runs)
        seconds.append(show(f"{count} holders", [cost.seconds for cost in costs], "s"))
        cpu.append(show("  CPU", [cost.cpu_seconds for cost in costs], "s"))
        peak_mb = max(cost.peak_mb for cost in costs)
    met = [
        at_most(10, "ten times the holders: time", seconds[1] / seconds[0]),
        at_most(10, "ten times the holders: CPU", cpu[1] / cpu[0]),
        at_most(400, f"largest process at {holders} holders, MB", peak_mb),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
