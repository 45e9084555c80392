"""`python -m minutary_cli.local.conda SPEC PREFIX CACHE` installs a package from conda-forge.

It is a process of its own so that callers need no event loop and keep none of rattler's threads.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve

from minutary.locales.messages import plural
from minutary_cli.terminal import locale_language, say, use_language


async def _install(spec: str, prefix: Path, cache: Path) -> None:
    gateway = Gateway(cache_dir=cache / "index", show_progress=True)
    records = await solve(
        ["conda-forge"], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect()
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    text = plural(
        "local.fetching",
        "Fetching {count} package, {size} MB.",
        "Fetching {count} packages, {size} MB.",
        len(records),
        size=round(megabytes),
    )
    say(text, err=True)
    await install(records, prefix, cache_dir=cache / "packages", execute_link_scripts=False)


def main(spec: str, prefix: str, cache: str) -> int:
    use_language(locale_language())
    try:
        asyncio.run(_install(spec, Path(prefix), Path(cache)))
    except Exception as error:
        print(" ".join(str(error).split()), flush=True)
        return 1
    return 0


if __name__ == "__main__":
    # Rattler's threads can crash an interpreter that is shutting down.
    os._exit(main(*sys.argv[1:]))
