"""Fills in a page's form and sends it, as a browser with no scripts would."""

from dataclasses import dataclass

from tests.console.helpers import Visitor, parsed


@dataclass
class Form:
    visitor: Visitor
    element: object

    @classmethod
    def at(cls, visitor, address, action=None):
        """The form on this page that is sent to `action`, by default to the page itself."""
        return cls.on(visitor, visitor.page(address), action or address.partition("?")[0])

    @classmethod
    def on(cls, visitor, page, action):
        forms = (form for form in page.forms if form.method == "POST")
        return cls(visitor, next(form for form in forms if form.action.startswith(action)))

    @property
    def values(self):
        return dict(self.element.form_values())

    def send(self, typed=None, files=None, *, button=None, status=200):
        """Only controls that the form has can be filled. `files` are (name, content) by control."""
        typed, files = typed or {}, files or {}
        assert {*typed, *files} <= {each.name for each in self.element.inputs}
        address = self.element.action
        if button:
            [address] = self.element.xpath(".//button[text()=$text]/@formaction", text=button)
        chosen = [(control, *file) for control, file in files.items()]
        return parsed(self.visitor.submit(address, self.values | typed, chosen), status)


def undo(visitor, page):
    [form] = page.xpath("//form[button='Undo']")
    return Form(visitor, form).send()
