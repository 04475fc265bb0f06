import json

import pytest

from campaign.club.announcements import posting
from campaign.club.notices.services import SERVICES
from tests.club.notices.conftest import later

HOSTILE = "**Bring** <script>alert(1)</script> @everyone\n- [map](javascript:alert(1))\n- [hall](https://hall.test/)"


@pytest.fixture
def club(found):
    return found()


def announce(club, text, **more):
    reply = club.post("umpire", "announcements/", text=text, **more)
    assert reply.status_code == 201, reply.content
    return reply.json()


def test_it_reaches_the_front_page_and_the_gazette_as_text(club, client_for):
    announce(club, HOSTILE)
    club.close()
    club.close()
    pole = client_for("pole")
    for page in ("", "announcements/", "gazette/1/"):
        shown = pole.get(club.page + page).text
        assert "<strong>Bring</strong> &lt;script&gt;alert(1)&lt;/script&gt;" in shown
        assert ('href="https://hall.test/"' in shown, 'href="javascript' in shown) == (True, False)
    assert "hall.test" not in pole.get(club.page + "gazette/2/").text


def test_only_a_pinned_one_stays_on_the_front_page(clock, club, client_for):
    kept = announce(club, "Subs are due", pinned=True)
    announce(club, "The hall is cold")
    clock.set("2027-03-09 12:00")
    pole = client_for("pole")
    front = pole.get(club.page).text
    assert ("Subs are due" in front, "The hall is cold" in front) == (True, False)
    club.api("umpire").patch(f"{club.url}announcements/{kept['id']}/", {"pinned": False})
    assert "Subs are due" not in pole.get(club.page).text
    assert [each["text"] for each in club.everything("pole", "announcements/")] == ["The hall is cold", "Subs are due"]


def test_it_is_mailed_once_to_each_other_member_who_wants_mail(found, post, subscribe):
    club = found(cast={"german": "german", "soviet": "soviet", "pole": "polish", "gone": "polish"})
    subscribe("umpire", "pole", "soviet", "gone")
    club.api("soviet").post("/api/v1/notices/mail/", {"wanted": True, "muted": [club.slug]})
    made = announce(club, HOSTILE)
    club.api("umpire").delete(club.url + "players/gone/")
    later(hours=1)
    club.api("umpire").patch(f"{club.url}announcements/{made['id']}/", {"text": "Bring dice"})
    later(hours=1)
    [mail] = [each for each in post.mails if "Bring" in each["Subject"]]
    assert (mail["To"], mail.get_content_type()) == ("pole@club.test", "text/plain")
    assert mail["Subject"] == "Autumn: Bring <script>alert(1)</script> @everyone"
    assert "• hall (https://hall.test/)" in mail.get_content()
    assert mail["List-Unsubscribe"]


def test_it_is_posted_to_chat_once_and_whole_and_pings_nobody(club, connect, hook):
    announce(club, "Before the channel was chosen")
    connect(club)
    lines = [f"Line {n} " + "ż" * 40 for n in range(35)]
    announce(club, "\n".join(lines))
    announce(club, HOSTILE)
    for _post in range(5):
        later(minutes=1)
    posts = [json.loads(body)["content"] for body in hook.accepted]
    assert (hook.lines[:35], len(hook.lines), len(posts)) == (lines, 38, 3)
    assert max(len(post.encode()) for post in posts) <= SERVICES["discord"].most_bytes
    assert posts[-1].startswith("Autumn, from the umpire:\nBring")
    assert "@everyone" not in posts[-1]


def test_a_double_tap_announces_once_and_a_preview_not_at_all(club, client_for):
    umpire, typed = client_for("umpire"), {"text": "*Soon*", "_key": "tap"}
    assert "<em>Soon</em>" in umpire.post(club.page + "announcements/", typed | {"_preview": "1"}).text
    assert not club.everything("pole", "announcements/")
    for _tap in range(2):
        umpire.post(club.page + "announcements/", typed)
    assert len(club.everything("pole", "announcements/")) == 1


def test_what_is_refused_is_kept_with_its_cause(club, client_for):
    for _pin in range(posting.MOST_PINNED):
        announce(club, "Pinned", pinned=True)
    for text, more, cause in [
        (" \r\n\x00", {}, "Write something"),
        ("x" * 2001, {}, "the most is 2,000"),
        ("One more", {"pinned": "on"}, "Unpin one first"),
    ]:
        page = client_for("umpire").post(club.page + "announcements/", {"text": text, **more})
        assert (page.status_code in (409, 422), cause in page.text, text in page.text) == (True, True, True)


def test_the_clubs_page_is_text_and_two_umpires_cannot_overwrite_each_other(club, client_for):
    umpire, page = client_for("umpire"), club.page + "about/"
    assert page not in umpire.get(club.page).text
    assert club.api("umpire").put(club.url + "about/", {"text": f"# House rules\n{HOSTILE}"}).json()["revision"] == 1
    shown = client_for("pole").get(page).text
    assert ("<h2>House rules</h2>" in shown, "<script>alert" in shown) == (True, False)
    assert page in umpire.get(club.page).text
    stale = umpire.post(page, {"text": "My story", "revision": 0})
    assert (stale.status_code, "My story" in stale.text, 'name="revision" value="1"' in stale.text) == (409, True, True)
    umpire.post(page, {"text": "My story", "revision": 1})
    assert club.get("pole", "about/").json()["html"] == "<p>My story</p>\n"
