"""Sending a page's own forms, as a browser with no script would."""

from html.parser import HTMLParser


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
