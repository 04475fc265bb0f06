from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def copy_names(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    names = apps.get_model("campaign", "Pack").objects.filter(pk=OuterRef("pack")).values("name")
    campaigns = apps.get_model("campaign", "Campaign")._base_manager.using(schema_editor.connection.alias)
    campaigns.update(pack_name=Subquery(names))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_acceptance_and_deletion")]

    operations = [
        migrations.AddField(model_name="campaign", name="pack_name", field=models.TextField(default="")),
        migrations.RunPython(copy_names, migrations.RunPython.noop),
    ]
