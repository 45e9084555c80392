"""Prints messages in the user's language."""

import os
import re
import sys

import typer

from minutary.locales.translation import ENGLISH, LANGUAGES, translate

_LOCALE_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"

_language = ENGLISH
"""Only the command changes it, so the Python functions speak English in any locale."""


def use_language(language: str) -> None:
    global _language
    _language = language


def translated(text: str) -> str:
    return translate(text, _language)


def say(text: str, *, err: bool = False) -> None:
    typer.echo(translated(text), err=err)


def locale_language() -> str:
    """Reads the locale as gettext does, and returns English unless it names one of ours."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return ENGLISH
    locales = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None) or _windows_locale()
    codes = (re.split(r"[_.@-]", name)[0].lower() for name in locales.split(":"))
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _windows_locale() -> str:
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
