from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0002_season")]

    operations = [
        migrations.AddField(model_name="season", name="last_night", field=models.PositiveIntegerField(default=0)),
    ]
