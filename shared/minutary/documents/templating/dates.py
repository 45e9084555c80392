"""Gives a date the day, month, year and `strftime` that templates can use."""

import re

from jinja2 import TemplateRuntimeError

from minutary.locales.messages import message


class DateParts:
    """Adds to a date that has `iso` and `month_name`. Each part of a missing date is empty."""

    iso: str
    month_name: str

    @property
    def year(self) -> int | str:
        return self.iso and int(self.iso[:4])

    @property
    def month(self) -> int | str:
        return self.iso and int(self.iso[5:7])

    @property
    def day(self) -> int | str:
        return self.iso and int(self.iso[8:10])

    def strftime(self, pattern: str) -> str:
        """Unlike Python's, it is the same on every platform and in every locale."""
        year, month, day = self.iso[:4], self.iso[5:7], self.iso[8:10]
        parts = {"%d": day, "%-d": self.day, "%m": month, "%-m": self.month, "%B": self.month_name}
        parts |= {"%Y": year, "%y": year[2:], "%%": "%"}

        def part(found: re.Match[str]) -> str:
            if found[0] not in parts:
                raise TemplateRuntimeError(
                    message(
                        "tag.bad_date_code",
                        "a date has no {code}; use {codes}",
                        code=found[0],
                        codes=" ".join(parts),
                    )
                )
            return str(parts[found[0]])

        return self.iso and re.sub(r"%-?.?", part, pattern)


PARTS = tuple(name for name in vars(DateParts) if not name.startswith("_"))
