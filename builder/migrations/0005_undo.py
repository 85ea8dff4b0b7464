from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("builder", "0004_held_back_entries")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="latest_requests",
            field=models.JSONField(default=list, help_text="Each recent window, and the number of its last edit."),
        ),
    ]
