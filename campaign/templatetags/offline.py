"""What a page tells the scripts in static/offline/."""

from fnmatch import fnmatchcase

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.offline import views
from campaign.reading import Reading

register = template.Library()
register.simple_tag(views.version, name="offline_version")


@register.simple_tag
def forms_to_keep(reading: Reading) -> SafeString:
    """Those that he will need next, to fetch while there is a signal."""
    root = reading.campaign.get_absolute_url()
    patterns = [f"{address}/" for address, page in reading.scenario.pages.items() if page.kept]
    due = [root + todo.link for todo in reading.todo if any(fnmatchcase(todo.page, each) for each in patterns)]
    tag = reading.tag if due else ""
    return format_html('<meta name="keep" content="{}" data-root="{}" data-tag="{}">', " ".join(due), root, tag)


@register.simple_tag(takes_context=True)
def kept(context: Context) -> SafeString:
    """The attributes of a form whose figures are kept on the device until the server has them."""
    request = context["request"]
    answers = format_html(' data-answers="{}"', request.POST.get("_key", "")) if request.method == "POST" else ""
    return format_html('data-kept="{}" autocomplete="off"{}', request.get_full_path(), answers)
