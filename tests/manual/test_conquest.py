"""The reference for conquest is complete, and its examples work."""

import json

import maproom
from scenarios.conquest.messages.actions import Sent
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.views.campaign_view import ConquestView
from tests.manual.pages import code, examples
from tests.scenarios.test_random_player import types_in

PAGE = "docs/reference/conquest.md"


def test_it_names_every_action_and_every_field_of_the_state_and_of_a_pack():
    stored = {name for name, field in ConquestPack.model_fields.items() if not field.exclude}
    assert {*types_in(Sent), *ConquestView.model_fields, *stored} - set(code(PAGE)) == set()


def test_its_pack_starts_and_its_program_prints_what_it_says(capsys):
    [pack], [program], [printed] = (examples(PAGE, language) for language in ("json", "python", "text"))
    assert [side["score"] for side in maproom.new_game("conquest", pack=json.loads(pack)).state()["sides"]] == [1, 1]
    exec(program, {})
    assert capsys.readouterr().out == printed
