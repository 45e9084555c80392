"""`minutary check`"""

from minutary.locales.messages import message, plural, without_place
from minutary_cli.commands.parameters import Language, MeetingPath
from minutary_cli.help_pages import summary
from minutary_cli.terminal import say, translated


@summary(
    message(
        "help.check",
        "List every problem in a meeting, its templates and its drafts. Generates nothing.",
    )
)
def check(folder: MeetingPath, language: Language = None) -> None:
    from minutary.errors import ErrorCode, Refusal
    from minutary_cli.generating.local import check_locally
    from minutary_cli.generating.warning import error_line, warning_line

    problems, warnings = check_locally(folder)
    for line_of, found in ((warning_line, warnings), (error_line, problems)):
        for problem in found:
            # The form that editors turn into a link.
            place = f"{problem.file}:{problem.line}: " if problem.file and problem.line else ""
            short = problem.with_message(without_place(problem.message, "field.line"))
            say(place + translated(line_of(short if place else problem)), err=True)
    if problems:
        first = problems[0]
        raise Refusal(ErrorCode(first.code), _failed(len(problems), first.message), first.question)
    say(_passed(len(warnings)))


def _failed(problems: int, first: str) -> str:
    if problems == 1:
        return message("check.one_problem", "1 problem found: {problem}", problem=first)
    return plural(
        "check.problems",
        "{count} problem found, starting with: {problem}",
        "{count} problems found, starting with: {problem}",
        problems,
        problem=first,
    )


def _passed(warnings: int) -> str:
    if not warnings:
        return message("check.passed", "No problems found.")
    return plural(
        "check.passed_with_warnings",
        "No problems found; {count} warning.",
        "No problems found; {count} warnings.",
        warnings,
    )
