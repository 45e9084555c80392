"""What a secretary is told of a PDF that is not as its Word file."""

import pytest

from tests.console.helpers import text, valid_zip
from tests.pdf import samples

pytestmark = pytest.mark.programs


def pdf_address(gateway, content):
    protocol_id = gateway.record_protocol(gateway.upload(valid_zip()), lambda _: content)
    return f"/protocols/{protocol_id}/file?format=pdf&inline=1"


def test_a_pdf_that_lost_text_is_explained_in_its_place(gateway, visitor):
    page = visitor.page(pdf_address(gateway, samples.with_text_off_the_page()) + "&anyway=1", 502)
    assert "The PDF would not be complete" in text(page)
    assert "150 000 000 roubles" in text(page)


def test_a_pdf_with_empty_boxes_comes_only_after_a_warning(gateway, visitor):
    address = pdf_address(gateway, samples.with_unknown_characters())
    page = visitor.page(address, 409)
    assert "U+17000" in text(page)
    (link,) = page.xpath("//a[. = 'Get the file as it is']/@href")
    assert visitor.get(address.partition("?")[0] + link).content.startswith(b"%PDF")
