from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SiteRecord",
            fields=[
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("download", "Download"),
                            ("backup command", "Backup Command"),
                            ("test mail", "Test Mail"),
                        ],
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("problem", models.TextField(blank=True)),
            ],
        ),
    ]
