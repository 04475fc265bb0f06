import django.db.models.lookups
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_pack_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="puts_right",
            field=models.GeneratedField(
                db_persist=True,
                expression=django.db.models.lookups.Contains(models.F("topics"), " put_right "),
                output_field=models.BooleanField(),
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("puts_right", True)), fields=["campaign", "number"], name="entries_put_right"
            ),
        ),
    ]
