"""What army builders export. The armies are made up, and only the formats are theirs."""

import json
from xml.sax.saxutils import quoteattr

import pytest

from campaign.files.unpacking import MOST_ROSTER
from tests.files.spreadsheets.samples import brief, faults, read, refusal, sheet_of, zipped

ARMY = [("Staff", "hq", 45), ("Rifles", "infantry", 120), ("Lancers", "infantry", 885)]
TEXTS = {
    "BattleScribe": """++ Brigade (Poland) [12 PL, -1CP, 1,050pts] ++
+ Configuration [2CP] +
Battle Size [2CP]: Large (1001-2000 Points)
+ HQ [3 PL, 45pts] +
Staff [3 PL, 45pts]: Radio [5pts], 3" mortar
+ Infantry [9 PL, 1,005pts] +
Rifles [6 PL, 120pts]
. 4x Company [100pts]: 4x Rifle
. . Sergeant: Pistol [20pts]
Lancers [3 PL, -1CP, 885pts]: Sabres, Lances, Horses
++ Total: [12 PL, 1CP, 1,050pts] ++
Created with a builder (https://example.org)""",
    "New Recruit": """Poland - Saturday - [1050 pts]

# ++ Main Force ++ [1050 pts]
## Configuration
Battle Size: Large (2000 Point limit)

## HQ [45 pts]
Staff [45 pts]: Radio [5 pts]

## Infantry [1005 pts]
Rifles [120 pts]:
• 4x Company [25 pts]: Rifle
Lancers [885 pts]""",
    "an app": """Saturday (1050 Points)

Poland
Cavalry Brigade (2 Detachment Points)
Large Battle (2,000 Points)

HQ

Staff (45 Points)
  • 1x Radio
  • Enhancement: Maps (+5 Points)

INFANTRY

Rifles (120 Points)
  • 4x Company
     ◦ 4x Rifle

Lancers (885 Points)

Exported with App Version: v1.2.3 (4), Data Version: v567""",
    "an app with a size": "Saturday (1050 points)\nPoland\nLarge (2000 points)\nHorse\n\nHQ\n\nStaff (45 points)\n"
    "Hand weapon\n\nINFANTRY\n\nRifles (120 points)\nHand weapon\n\nLancers (885 points)",
    "ruled titles": """===
Saturday [1050 pts]
Poland, Cavalry Brigade
===

++ HQ [45 pts] ++

Staff [45 pts]
- Radio

++ Infantry [1005 pts] ++

Rifles [120 pts]
- 2x Machine gun [Tripod]

[Rifles] M(4) W(2) Ld(8)

Lancers [885 pts]

---
Created with "A Builder\"""",
    "parentheses": "HQ\nStaff (45)\nINFANTRY\n2 x Rifles (120)\nLancers (885)\nTOTAL POINTS: 1050/1200",
    "dashes": "HQ:\n- Staff - 45 pts\n\nInfantry:\n- Rifles - 120 pts\n- Lancers - 885 pts\n\nTotal: 1,050 pts",
    "Markdown": "# Saturday\n## HQ\n* **Staff** (45 pts)\n## Infantry\n* **Rifles** (120 pts)\n* **Lancers** (885 pts)",
    "points first": "HQ\n45 pts Staff\nINFANTRY\n120 pts Rifles\n885 pts Lancers",
}
PLAIN = {
    "a tournament's": """+++++++++++++++++++++++
+ FACTION KEYWORD: Poland
+ TOTAL ARMY POINTS: 1050pts
+ POINTS LIMIT: 1200pts
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++

Char1: 1x Staff (45 pts): Radio, Maps
Enhancement: Maps (+5 pts)
4x Rifles (120 pts)
• 1x Sergeant: Pistol, Whistle
10x Lancers (885 pts): 10 with Sabre, Lance""",
    "bare figures": "Staff 45\nRifles 120\nLancers 885",
    "colons": "Staff: 45\nRifles: 120\nLancers: 885\nTotal: 1050",
    "a title with the total": "Saturday (1050 points)\n\nStaff (45)\nRifles (120)\nLancers (885)",
    "a total over its limit": "Saturday 1050/1200 pts\n\nPoland\nDrops: 2\n\nFirst Regiment\nStaff (45)\n• General\n"
    "Rifles (120)\n\nSecond Regiment\nLancers (885)\n\nCreated with an app\nApp: 1.2 | Data: 345",
    "an indented list": "Saturday (1050)\n  Staff (45)\n  Rifles (120)\n  Lancers (885)",
    "points before a dash": "Poland\n45 - Staff\n120 - Rifles\n885 - Lancers\n1050",
    "working shown": "Staff 45 pts\nRifles 3 x 40 = 120 pts\n5x Lancers @ 177 pts each",
    "counts of other things": "Staff [45]\nRifles [120]\nLancers [885]\nTotal Units: 3\nOrder dice: 4",
    "bars": "++ Poland [1050pts] ++\nStaff | 45pts | Hero\nRadio (A2)\nRifles | 120pts\nLancers | 885pts",
    "a signature with a version": "Poland\n\n- Staff (45)\n- Rifles (120)\n- Lancers (885)\n\nMade with Lister 4.0",
    "one line in another form": "Saturday 1050/1200 pts\nPoland\nStaff (45 Points)\nRifles (120)\nLancers (885)",
    "upgrades added in": "Staff (40 + 5 = 45)\n--Radio (5)\nRifles (120)\nLancers (885)\nPoints: 1050 | Units: 3",
    "a game's size among the units": "+ HQ +\nStaff [45pts]\n+ Options +\nGame Type: 1200 Points - Large\n+ Foot +\n"
    "Rifles [120pts]\nLancers [885pts]\n++ Total: [1,050pts] ++",
    "numbered": "1. Staff (45 pts)\n2. Rifles (120 pts)\n3. Lancers (885 pts)",
}


@pytest.mark.parametrize("kind", TEXTS)
def test_text_under_headings(kind):
    assert brief(read(TEXTS[kind])) == ARMY


@pytest.mark.parametrize("kind", PLAIN)
def test_text_with_no_headings(kind):
    assert [(unit.name[-5:], unit.points) for unit in read(PLAIN[kind])] == [(n[-5:], p) for n, _kind, p in ARMY]


def test_a_count_is_kept_and_never_multiplies_a_builders_points():
    assert [(unit.count, unit.points) for unit in read("2 x Rifles (120)\nTanks x3 (90)")] == [(2, 120), (3, 90)]


def test_a_title_with_a_limit_is_no_unit_even_above_one_unit():
    assert brief(read("Patrol 45/500 pts\nStaff (45)")) == [("Staff", "", 45)]


def test_an_option_is_no_heading_for_the_next_unit():
    assert {unit.category for unit in read("Poland\nFirst Regiment\nA (45)\n• General\nB (120)")} == {"first_regiment"}


def test_the_total_shows_that_an_indented_line_is_a_unit():
    assert len(read("Rifles (120 pts)\n  Attached officer (30 pts)\nLancers (50 pts)\nTotal: 200 pts")) == 3


def test_a_text_whose_total_is_wrong_is_asked_about():
    assert faults(TEXTS["an app"].replace("885", "900")) != []
    assert sheet_of(TEXTS["parentheses"].replace("885", "900")).faults[0][0] == "total"


def selection(name, points, category="", held=(), **more):
    categories = [{"name": "Faction", "primary": False}, *([{"name": category, "primary": True}] if category else [])]
    costs = [{"name": " Cabal Points", "value": 7}, {"name": " Pts", "value": points}]
    return {"name": name, "number": 1, "costs": costs, "categories": categories, "selections": list(held), **more}


def roster(total=1050):
    rifles = selection("Rifles", 0, "Infantry", [selection("Company", 100, held=[selection("Pistol", 20.0)], number=4)])
    allies = {"selections": [selection("Cavalry", 885, "Infantry", customName="Lancers")]}
    force = {"selections": [selection("Battle size", 0), selection("Staff", 45, "HQ"), rifles], "forces": [allies]}
    return {"costs": [{"name": " Pts", "value": total}], "forces": [force]}


def as_xml(node, tag="roster"):
    lists = {name: value for name, value in node.items() if isinstance(value, list)}
    shown = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in node.items()}
    attributes = "".join(f" {name}={quoteattr(shown[name])}" for name in node if name not in lists)
    attributes += ' xmlns="http://www.battlescribe.net/schema/rosterSchema"' if tag == "roster" else ""
    inside = "".join(f"<{name}>{''.join(as_xml(e, 'item') for e in lists[name])}</{name}>" for name in lists)
    return f"<{tag}{attributes}>{inside}</{tag}>"


@pytest.mark.parametrize(
    "data",
    [
        as_xml(roster()).encode("utf-8-sig"),
        zipped(**{"army.ros": '<?xml version="1.0" encoding="UTF-8"?>' + as_xml(roster())}),
        json.dumps({"roster": roster()}, indent=1).encode("utf-16"),
        f"```json\n{json.dumps({'roster': roster()})}\n```",
    ],
    ids=["ros", "rosz", "json", "pasted"],
)
def test_a_unit_costs_all_that_it_holds_in_points_alone(data):
    sheet = sheet_of(data)
    assert (brief(sheet.units), sheet.totals, sheet.faults) == (ARMY, (1050, 1050), [])
    assert "Cabal Points" in sheet.notes[0]


def test_a_roster_whose_stated_total_is_wrong_says_so():
    sheet = sheet_of(as_xml(roster(480)))
    assert (sheet.totals, "480 points" in sheet.faults[0][1], "1,050" in sheet.faults[0][1]) == (
        (1050, 480),
        True,
        True,
    )


ENTITIES = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("make", "too_large"),
    [
        (lambda: f'<!DOCTYPE r [<!ENTITY a0 "x">{ENTITIES}]><roster name="&a9;"/>', False),
        (lambda: zipped(**{"army.ros": "<roster>" + " " * MOST_ROSTER}), True),
        (lambda: "<roster>" + "<forces><force>" * 5000 + "</force></forces>" * 5000 + "</roster>", True),
        (lambda: '{"roster": {"forces": 7}}', False),
    ],
    ids=["entities", "swollen", "deep", "misshapen"],
)
def test_a_roster_that_no_builder_wrote_is_refused(make, too_large):
    assert refusal(make()).too_large == too_large
