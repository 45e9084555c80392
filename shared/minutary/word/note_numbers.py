"""Formats the numbers of footnotes and endnotes."""

from minutary.word.namespaces import W
from minutary.word.numbering import format_number
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.tree import child, integer, last_value

_USUAL_FORMS = {"footnote": "decimal", "endnote": "lowerRoman"}
_SIGNS = "*†‡§"


class NoteFormat:
    """How a template numbers its notes, according to its settings and its last section."""

    def __init__(self, source: WordFile) -> None:
        name = source.part("settings")
        holders = source.package.parse(name) if name else None, child(source.body, W + "sectPr")
        self._layers = {
            kind: [each for e in holders if (each := child(e, f"{W}{kind}Pr")) is not None]
            for kind in NOTE_KINDS
        }

    def restarts(self, kind: str) -> bool:
        """Whether numbers start again on each page or in each section."""
        return last_value(self._layers[kind], "numRestart") in ("eachPage", "eachSect")

    def shown(self, kind: str, ordinal: int) -> str:
        number = ordinal + integer(last_value(self._layers[kind], "numStart"), 1) - 1
        form = last_value(self._layers[kind], "numFmt") or _USUAL_FORMS[kind]
        if form == "chicago":
            times, at = divmod(number - 1, len(_SIGNS))
            return _SIGNS[at] * min(times + 1, 100)
        return format_number(number, form)
