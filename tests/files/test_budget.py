import asyncio

from minutary.files.budget import ByteBudget


async def test_calls_run_together_only_within_the_budget_and_an_oversize_one_runs_alone():
    budget, held, seen = ByteBudget(10), [], []

    async def hold(size):
        async with budget.reserve(size):
            held.append(size)
            seen.append(tuple(held))
            await asyncio.sleep(0)
            held.remove(size)

    await asyncio.gather(*map(hold, (4, 5, 25, 3, 7)))
    assert seen == [(4,), (4, 5), (25,), (3,), (3, 7)]
