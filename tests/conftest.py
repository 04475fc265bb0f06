pytest_plugins = [
    "tests.support.backups",
    "tests.support.browser",
    "tests.support.clock",
    "tests.support.club",
    "tests.support.members",
    "tests.support.savings",
    "tests.support.selection",
    "tests.support.sites",
]
