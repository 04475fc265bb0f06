pytest_plugins = [
    "tests.support.browser",
    "tests.support.members",
    "tests.support.selection",
    "tests.support.sites",
]
