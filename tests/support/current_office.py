"""A current LibreOffice from Debian's backports, unpacked beside the one that is installed."""

import platform
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary_cli.local.cache import cache_dir, install_once, run_program

PACKAGES = ("libreoffice-writer", "libreoffice-math")
RELEASE = "bookworm"


def current_office() -> Path:
    """Its soffice program. A Debian that is newer than `RELEASE` has a current one of its own."""
    if platform.freedesktop_os_release().get("VERSION_CODENAME") != RELEASE:
        return Path(shutil.which("soffice"))
    return install_once(cache_dir() / "libreoffice-backport", "LibreOffice", _install) / "soffice"


def _install(root: Path) -> None:
    with TemporaryDirectory() as scratch:
        for package in _download(Path(scratch)):
            subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    _relocate(root)


def _download(scratch: Path) -> list[Path]:
    """What the machine lacks for it, by way of package lists of our own, so that none changes."""
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    mirror = run_program(
        "Finding the mirror", [*query, f"Release: {RELEASE}", "Component: main"]
    ).split()[0]
    suites = (RELEASE, f"{RELEASE}-backports")
    (scratch / "sources.list").write_text("".join(f"deb {mirror} {s} main\n" for s in suites))
    for folder in ("lists", "archives"):
        (scratch / folder / "partial").mkdir(parents=True)
    options = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::Cache": scratch,
        "Debug::NoLocking": "true",
    }
    apt = ["apt-get", "--yes", *(f"--option={name}={value}" for name, value in options.items())]
    run_program("Reading Debian's backports", [*apt, "update"])
    fetch = ["install", "--download-only", "--no-install-recommends", "-t", suites[1], *PACKAGES]
    run_program("Downloading LibreOffice", [*apt, *fetch])
    return list(scratch.glob("archives/*.deb"))


def _relocate(root: Path) -> None:
    """Debian's build names its own folders in full, and leaves its settings to an installer."""
    home = root / "usr/lib/libreoffice"
    for file in (home / "program/fundamentalrc", home / "program/sofficerc"):
        text = file.read_text()
        for folder in ("/usr/lib/libreoffice", "/etc/libreoffice"):
            text = text.replace(f"file://{folder}", f"{root.as_uri()}{folder}")
        file.write_text(text)
    (home / "share/registry/main.xcd").unlink()
    shutil.copytree(home / "share/.registry", home / "share/registry", dirs_exist_ok=True)
    libraries = ":".join(map(str, [home / "program", *root.glob("usr/lib/*-linux-*")]))
    launcher = root / "soffice"
    launcher.write_text(
        f'#!/bin/sh\nLD_LIBRARY_PATH="{libraries}" exec "{home}/program/soffice" "$@"\n'
    )
    launcher.chmod(0o755)
