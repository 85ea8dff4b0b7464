from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("builder", "0002_pasted_workbench")]

    operations = [
        migrations.AlterModelOptions(name="waiver", options={"ordering": ["-pk"]}),
        migrations.RemoveConstraint(model_name="waiver", name="one_waiver_per_finding"),
        migrations.AddField(model_name="waiver", name="ended_at", field=models.DateTimeField(blank=True, null=True)),
        migrations.AddConstraint(
            model_name="waiver",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("character", "campaign", "key"), name="one_live_waiver"
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="latest_requests",
            field=models.JSONField(default=list, help_text="Each recent window, and the number of its last edit."),
        ),
        migrations.CreateModel(
            name="ResetRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address_digest", models.CharField(max_length=64, unique=True)),
                ("first_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("times", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.RemoveField(model_name="user", name="reset_mailed_at"),
        migrations.RenameField(model_name="revision", old_name="stored_sheet", new_name="stored_figures"),
        migrations.AlterField(
            model_name="revision",
            name="stored_figures",
            field=models.JSONField(help_text="The cost of each ability, and the findings."),
        ),
        migrations.AlterField(
            model_name="revision",
            name="stored_points",
            field=models.JSONField(help_text="Apart from the other figures, so that a list need not load those."),
        ),
    ]
