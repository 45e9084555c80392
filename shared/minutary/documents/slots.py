"""The names under which a question's block holds the drafts of its proposals."""

DECISION = "decision"


def motion_slot(position: int) -> str:
    return f"motion-{position}"
