"""Reads a meeting, gives its warnings, and raises its problems."""

from minutary.errors import Problems
from minutary.limits import Limits
from minutary.meeting import Folder, Meeting, check_meeting, read_meeting
from minutary_cli.generating.warning import warn


def read_valid_meeting(folder: Folder, limits: Limits) -> Meeting:
    reading = read_meeting(folder, limits)
    if reading.problems or reading.meeting is None:
        raise Problems(reading.problems)
    if reading.warnings:
        # Those about the meeting itself go into the record, and are shown with it.
        recorded = {warning.code for warning in check_meeting(reading.meeting, limits)[1]}
        for warning in reading.warnings:
            if warning.code not in recorded:
                warn(warning)
    return reading.meeting
