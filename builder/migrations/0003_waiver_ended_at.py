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
    ]
