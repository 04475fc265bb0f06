from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_acceptance_and_deletion")]

    operations = [migrations.AlterField(model_name="roll", name="key", field=models.CharField(max_length=200))]
