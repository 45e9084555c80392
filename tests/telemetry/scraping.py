"""What a service's /metrics says."""

import httpx
from prometheus_client.parser import text_string_to_metric_families


def families(service):
    return list(
        text_string_to_metric_families(httpx.get(f"{service.url}/metrics", timeout=30).text)
    )


def value(service, metric, **labels):
    """The sum of the series that have these labels; None if there is none."""
    found = [
        sample.value
        for family in families(service)
        for sample in family.samples
        if sample.name == metric and labels.items() <= sample.labels.items()
    ]
    return sum(found) if found else None
