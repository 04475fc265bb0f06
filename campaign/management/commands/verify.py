from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign import audit
from campaign.models import Campaign
from campaign.site import database


class Command(BaseCommand):
    help = "Rebuilds every campaign from its ledger, compares it with what is stored, and checks the dice."

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate(may_create=False)
        campaigns = dict(Campaign.objects.order_by("pk").values_list("pk", "slug"))
        faults = [f"{slug}: {fault}" for pk, slug in campaigns.items() for fault in audit.faults(pk)]
        if faults:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"Campaigns checked: {len(campaigns)}. Each agrees with its ledger and its dice.")
