import pytest
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect

from tests.browser.moves import press, sign_up
from tests.club.offline.signal import Signal
from tests.support import services
from tests.support.browser import PHONE, REPORT_VIOLATIONS
from tests.support.webdriver import HALL

# Browsers trust loopback as they do HTTPS. Under any other name, plain HTTP has no service workers.
HOSTS = {"secure": "127.0.0.1", "plain": HALL}


class Phone:
    """A browser behind a signal. What it stores outlasts a restart only if its test asks for a `profile`."""

    def __init__(self, launch, signal, kind):
        self._launch, self.signal, self.secure = launch, signal, kind == "secure"
        self.origin, self.errors = f"http://{HOSTS[kind]}:{signal.port}", []
        self.start()

    def start(self):
        self.context = self._launch()
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.context.on("console", lambda message: "CSP" in message.text and self.errors.append(message.text))
        self.page = self.context.pages[0] if self.context.pages else self.context.new_page()

    def restart(self):
        # Leaving the page first has the browser write what it holds, as a phone does on switching away.
        self.page.goto("about:blank")
        self.context.close()
        self.start()

    def open(self, address, page=None):
        page = page or self.page
        page.goto(self.origin + address)
        return page

    def new_tab(self, address):
        return self.open(address, self.context.new_page())

    def log_in(self, name, then="/", page=None):
        page = self.open(f"/login/?next={then}", page)
        sign_up(page, name)
        press(page, "Log in")
        expect(page).to_have_url(self.origin + then)
        assert page.evaluate("isSecureContext") == self.secure
        return page

    def log_out(self, page=None):
        press(self.open("/account/", page), "Log out")

    def until(self, condition, page=None):
        """Playwright's own waiting builds its function from text, which the page's policy forbids."""
        page = page or self.page
        for _try in range(600):
            if page.evaluate(condition):
                return
            page.wait_for_timeout(50)
        raise AssertionError(condition)

    def has_fetched(self, address):
        self.until(f"'form {address}' in localStorage")
        if self.secure:
            self.until("navigator.serviceWorker.controller !== null")

    def signal_returns(self, page=None):
        self.signal.state = "good"
        (page or self.page).evaluate("dispatchEvent(new Event('online'))")

    def everything_stored(self):
        return self.page.evaluate("""async () => {
          const cache = await window.caches?.open("offline");
          const replies = await Promise.all(((await cache?.matchAll()) ?? []).map((reply) => reply.text()));
          return JSON.stringify([localStorage, sessionStorage, replies]);
        }""")


@pytest.fixture
def kind():
    return "plain"


@pytest.fixture
def chromium():
    return services.chromium()


@pytest.fixture
def profile(chromium, browser_type, browser_type_launch_args, tmp_path):
    """Gives the phone a browser of its own, with a real profile on disk."""
    options = browser_type_launch_args | PHONE | {"executable_path": chromium}
    return lambda: browser_type.launch_persistent_context(tmp_path / "profile", **options)


@pytest.fixture
def server(transactional_db):
    """`live_server` answers for static files itself, without the headers that have a browser keep them."""
    thread = LiveServerThread("127.0.0.1", static_handler=lambda application: application)
    thread.daemon = True
    thread.start()
    thread.is_ready.wait()
    yield thread.host, thread.port
    thread.terminate()


@pytest.fixture
def phone(request, kind, server, browser):
    signal = Signal(server)
    has_profile = "profile" in request.fixturenames
    launch = request.getfixturevalue("profile") if has_profile else lambda: browser.new_context(**PHONE)
    phone = Phone(launch, signal, kind)
    yield phone
    phone.context.close()
    signal.stop()
    assert phone.errors == []
