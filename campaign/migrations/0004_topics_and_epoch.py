from itertools import islice

import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import campaign.models


def index_topics(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias, topic = schema_editor.connection.alias, apps.get_model("campaign", "Topic")
    entries = apps.get_model("campaign", "Entry").objects.using(alias).order_by("pk")
    rows = (
        topic(campaign_id=campaign_id, name=name, entry=number)
        for campaign_id, number, text in entries.values_list("campaign", "number", "topics").iterator()
        for name in sorted({name[:200] for name in text.split()})
    )
    while batch := list(islice(rows, 300)):
        topic.objects.using(alias).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_pack_name")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="epoch", field=models.CharField(default=campaign.models.new_code, max_length=20)
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("entry", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topics",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "name", "entry"), name="one_topic_an_entry")
                ],
            },
        ),
        migrations.RunPython(index_topics, migrations.RunPython.noop),
        migrations.RemoveField(model_name="entry", name="topics"),
    ]
