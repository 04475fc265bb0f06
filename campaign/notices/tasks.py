"""The errands behind notices. No action rings for them: the sweep finds the campaigns that have changed."""

from campaign.errands import errand
from campaign.notices import chat, duties, mail

look = errand("notices.look", duties.changed_campaigns, since=duties.changed_since())(duties.look_at)
send_mail = errand("notices.mail", mail.owed, since=mail.owed_since())(mail.send)
post_to_chat = errand("notices.chat", chat.owed, since=chat.owed_since())(chat.post)
