"""What a page is made of: its links, its forms, and the kinds of element in it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

VOID = {"input", "img", "br", "hr", "meta", "link", "col", "source", "wbr"}


@dataclass
class Form:
    method: str
    action: str
    fields: list = field(default_factory=list)
    """What a browser would send if nothing were touched."""
    typed: list = field(default_factory=list)
    """The names of the fields that are typed into."""
    buttons: list = field(default_factory=list)


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.forms, self.shapes = [], [], set()
        self._open, self._form, self._select = [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        about = {name: value or "" for name, value in attributes}
        kind = (tag, about.get("class", ""), about.get("type"), about.get("role"), "aria-invalid" in about)
        if not any(each[0] == "svg" for each in self._open):
            self.shapes.add((*self._open[-1:], kind))
        if tag not in VOID:
            self._open.append(kind)
        if tag == "a" and "href" in about:
            self.links.append(about["href"])
        elif tag == "form":
            self._form = Form(about.get("method", "get"), about.get("action", ""))
            self.forms.append(self._form)
        elif self._form and "disabled" not in about:
            self._control(tag, about)

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)
        self.handle_endtag(tag)

    def handle_endtag(self, tag):
        if any(each[0] == tag for each in self._open):
            while self._open.pop()[0] != tag:
                pass
        if tag == "form":
            self._form = None

    def _control(self, tag, about):
        name, kind, value = about.get("name"), about.get("type", "text"), about.get("value", "")
        if tag == "select":
            self._select = name
        elif tag == "option" and self._select and value:
            self._form.fields.append((self._select, value))
            self._select = None
        elif tag == "button" and name:
            self._form.buttons.append((name, value))
        elif tag in ("input", "textarea") and name:
            is_first_choice = kind == "radio" and name not in dict(self._form.fields)
            if kind not in ("radio", "checkbox", "file") or "checked" in about or is_first_choice:
                self._form.fields.append((name, value))
            if kind not in ("radio", "checkbox", "file", "hidden"):
                self._form.typed.append(name)
