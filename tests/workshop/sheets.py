"""A page of the table editors, sent back as a browser with no script would."""

from html.parser import HTMLParser


class Tab(HTMLParser):
    def __init__(self, client, address, response=None, form="pack-editor"):
        """`form` is the class of the form to send."""
        super().__init__()
        self.client, self.address, self.form = client, address, form
        self.response = response or client.get(address)
        self.status, self.text = self.response.status_code, self.response.text
        self.values, self.buttons, self.ids = {}, [], []
        self._inside, self._open = False, None
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        about = dict(attributes)
        self.ids += [about["id"]] if "id" in about else []
        if tag == "form":
            self._inside = about.get("class") == self.form
        elif not self._inside:
            return
        elif tag == "input":
            held = self.values.setdefault(about["name"], [])
            if about.get("type") not in ("radio", "checkbox"):
                held.append(about.get("value", ""))
            elif "checked" in about:
                held.append(about.get("value", "on"))
        elif tag in ("select", "textarea"):
            self._open = self.values[about["name"]] = [""] if tag == "textarea" else []
        elif tag == "option" and self._open is not None and (not self._open or "selected" in about):
            self._open[:] = [about["value"]]
        elif tag == "button" and "name" in about and "disabled" not in about:
            self.buttons.append(about.get("value"))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._open is not None:
            self._open[0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def send(self, typed=None, press=None):
        """Gives the page that follows."""
        assert (typed or {}).keys() <= self.values.keys(), list(self.values)
        assert press in (None, *self.buttons), self.buttons
        response = self.client.post(self.address, self.values | (typed or {}) | ({"_do": press} if press else {}))
        if response.status_code == 302:
            return Tab(self.client, response.url.partition("#")[0], form=self.form)
        return Tab(self.client, self.address, response, self.form)
