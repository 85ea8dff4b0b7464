from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0006_workbench_owners"),
    ]

    operations = [
        migrations.CreateModel(
            name="ResetRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address_digest", models.CharField(max_length=64, unique=True)),
                ("first_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("times", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.RemoveField(
            model_name="user",
            name="reset_mailed_at",
        ),
    ]
