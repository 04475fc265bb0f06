"""Reads a page's words, links and forms, and fills a form in at random as a browser with no script could."""

from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

CHANGES = 2
"""How many fields of a form are changed from what the page shows."""


class Form:
    def __init__(self, address, posts):
        self.address, self.posts = address, posts
        self.shown, self.choices, self.buttons = defaultdict(list), defaultdict(list), []

    def filled(self, chance):
        sent = dict(self.shown)
        for name in chance.sample(list(self.choices), min(CHANGES, len(self.choices))):
            sent[name] = chance.choice(self.choices[name])
        return sent | chance.choice(self.buttons or [{}])

    def add_input(self, name, about):
        kind, value = about.get("type"), about.get("value", "")
        if kind in ("radio", "checkbox"):
            self.shown[name] += [value or "on"] if "checked" in about else []
            self.choices[name] += [[value or "on"], []] if kind == "checkbox" else [[value]]
        elif kind != "file":
            self.shown[name].append(value or ("2" if "required" in about else ""))
            if kind != "hidden":
                self.choices[name] += [["0"], ["3"], [""]]


class Page(HTMLParser):
    """A reply that is not a page has no words, links or forms."""

    def __init__(self, reply):
        super().__init__()
        self.address, self.links, self.forms = reply.wsgi_request.get_full_path(), [], []
        self._text, self._select = [], ""
        if not reply.streaming and "html" in reply.get("Content-Type", ""):
            self.feed(reply.text)

    @property
    def words(self):
        return " ".join(" ".join(self._text).split())

    def handle_data(self, data):
        if self.lasttag not in ("script", "style", "code", "textarea"):
            self._text.append(data)

    def handle_starttag(self, tag, attributes):
        about = {name: value or "" for name, value in attributes}
        self._text += [about[name] for name in ("aria-label", "title", "alt") if name in about]
        if tag == "a" and "href" in about:
            self.links.append(self._resolved(about["href"]))
        elif tag == "form":
            self.forms.append(Form(self._resolved(about.get("action", "")), about.get("method") == "post"))
        elif self.forms and "disabled" not in about:
            self._add_control(self.forms[-1], tag, about)

    def _resolved(self, link):
        return urldefrag(urljoin(self.address, link)).url

    def _add_control(self, form, tag, about):
        name, value = about.get("name", ""), about.get("value", "")
        if tag == "select":
            self._select = name
        elif tag == "option":
            form.choices[self._select].append([value])
            if "selected" in about or not form.shown[self._select]:
                form.shown[self._select] = [value]
        elif tag == "button":
            form.buttons.append({name: value} if name else {})
        elif tag in ("input", "textarea") and name:
            form.add_input(name, about)
