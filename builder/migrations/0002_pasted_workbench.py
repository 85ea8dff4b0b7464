import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="as_pasted",
            field=models.JSONField(default=dict, help_text="By ability: its text, then the remarks on it."),
        ),
        migrations.AddField(
            model_name="character",
            name="pasted_for",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="builder.character",
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="kind",
            field=models.CharField(
                choices=[("player", "Player character"), ("npc", "NPC"), ("item", "Workbench")],
                default="player",
                max_length=10,
            ),
        ),
    ]
