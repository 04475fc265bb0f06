"""The text and headers of each kind of mail."""

from collections.abc import Mapping, Sequence
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.club.announcements.models import Announcement
from campaign.club.nights import schedule
from campaign.club.notices import outbox
from campaign.club.notices.models import Mailbox, MailServer
from campaign.club.notices.services import GAP, one_line
from campaign.club.season import reply_links
from campaign.club.season.duties import Question
from campaign.club.stories import markup
from campaign.models import Campaign
from scenarios.core.presentation import Todo

Duties = Mapping[Campaign, Sequence[Todo]]
LONGEST_HEADLINE = 60
AS_WRITTEN = policy.SMTP.clone(refold_source="none")
"""Folding would turn a long unsubscribe link into encoded words, which no mail reader takes for a link."""


def confirmation(server: MailServer, mailbox: Mailbox) -> str:
    site = outbox.site_url()
    context = {"mailbox": mailbox, "link": site and f"{site}{reverse('mail')}?code={mailbox.code}"}
    return _message(
        server, mailbox, _("Confirm your address for Map Room"), "club/notices/confirmation.txt", context, {}
    )


def _way_out(mailbox: Mailbox) -> tuple[str, dict[str, str]]:
    """Return the link that stops his mail, and the headers that offer it."""
    site, headers = outbox.site_url(), {}
    stop = site and site + reverse("unsubscribe", args=[mailbox.token])
    if stop:
        headers["List-Unsubscribe"] = f"<{stop}>"
    # RFC 8058 allows one-click only over HTTPS.
    if stop.startswith("https:"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return stop, headers


def announcement(server: MailServer, mailbox: Mailbox, announced: Announcement) -> str:
    site, (stop, headers), campaign = outbox.site_url(), _way_out(mailbox), announced.campaign
    lines, name = [one_line(line) for line in markup.as_lines(announced.text)], one_line(campaign.name)
    link = site and site + reverse("announcements", args=[campaign.slug])
    subject = f"{name}: {Truncator(' '.join(lines[:1])).chars(LONGEST_HEADLINE)}"
    context = {"name": name, "lines": lines, "link": link, "stop": stop}
    return _message(server, mailbox, subject, "club/notices/announcement.txt", context, headers)


def reminder(server: MailServer, mailbox: Mailbox, duties: Duties) -> str:
    site, (stop, headers) = outbox.site_url(), _way_out(mailbox)
    sections = [
        (one_line(campaign.name), [_item(todo, site and site + _path(mailbox, campaign, todo)) for todo in todos])
        for campaign, todos in duties.items()
    ]
    context = {"mailbox": mailbox, "sections": sections, "stop": stop}
    return _message(server, mailbox, _subject(duties), "club/notices/reminder.txt", context, headers)


def _path(mailbox: Mailbox, campaign: Campaign, todo: Todo) -> str:
    if isinstance(todo, Question) and (dated := schedule.numbered(campaign, todo.night)):
        return reply_links.path(mailbox.member, dated.night)
    return campaign.get_absolute_url() + todo.link


def _item(todo: Todo, link: str) -> tuple[str, str, str]:
    return one_line(todo.title), one_line(todo.detail), f"{todo.button}: {link}" if link else todo.button


def _subject(duties: Duties) -> str:
    first, *more = [todo for todos in duties.values() for todo in todos]
    subject = f"{next(iter(duties)).name}: {first.title}"
    others = ngettext("%(subject)s, and %(n)d more thing", "%(subject)s, and %(n)d more things", len(more))
    return others % {"subject": subject, "n": len(more)} if more else subject


def _message(
    server: MailServer, to: Mailbox, subject: str, template: str, context: Mapping[str, object], more: Mapping[str, str]
) -> str:
    # A mail reader would decode a name that looks like an encoded word.
    subject = one_line(subject).replace("=?", f"={GAP}?")
    headers = {
        "Subject": Header(subject, header_name="Subject").encode(),
        "From": formataddr(("Map Room", server.sender)),
        "To": to.address,
        "Date": formatdate(),
        "Message-ID": make_msgid(domain=server.sender.rpartition("@")[2]),
        "Auto-Submitted": "auto-generated",
        **more,
    }
    message = EmailMessage(AS_WRITTEN)
    for name, value in headers.items():
        message.set_raw(name, value)
    message.set_content(render_to_string(template, context).strip(), cte="quoted-printable")
    return message.as_string()
