"""Opens the agenda service that the settings name, importing its HTTP client only if needed."""

from minutary.agendas.port import AgendaService
from minutary.agendas.settings import AgendaSettings
from minutary.limits import Limits


def open_agenda_service(limits: Limits) -> AgendaService | None:
    """Returns None unless MINUTARY_AGENDA_URL is set."""
    settings = AgendaSettings()
    if settings.url is None:
        return None
    from minutary.agendas.service import HttpAgendaService

    return HttpAgendaService(settings, limits)
