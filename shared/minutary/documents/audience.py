"""Whom an extract is for."""

from enum import StrEnum


class Audience(StrEnum):
    MEMBER = "member"
    """Anyone who may see the question: the extract is whole."""
    OUTSIDER = "outsider"
    """It names no member but the signers, and has no speaker, discussion, dissent or action."""
