"""Reading a page and sending its own forms, as a browser with no script would."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        about = dict(attributes)
        left_out = "disabled" in about or (about.get("type") in ("radio", "checkbox") and "checked" not in about)
        if tag == "form":
            self.forms.append({})
        elif tag == "input" and "name" in about and not left_out:
            self.forms[-1].setdefault(about["name"], []).append(about.get("value", ""))


def form_in(response, type):
    """The fields of the form that sends this action, as they stand on the page."""
    parser = _Forms()
    parser.feed(response.text)
    fields = next(form for form in parser.forms if form.get("type") == [type])
    return {name: values if name.endswith("[]") else values[0] for name, values in fields.items()}


def words_in(response):
    """What the page's main part says, without its markup."""
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    return " ".join(unescape(strip_tags(main.replace("<", " <"))).split())
