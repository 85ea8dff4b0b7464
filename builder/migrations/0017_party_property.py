import django.db.models.deletion
from django.db import migrations, models

import builder.models.campaigns


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0016_bestiary"),
    ]

    operations = [
        migrations.AlterField(
            model_name="character",
            name="kind",
            field=models.CharField(
                choices=[
                    ("player", "Player character"),
                    ("npc", "NPC"),
                    ("property", "The party’s"),
                    ("companion", "Companion"),
                    ("item", "Library item"),
                    ("creature", "Creature"),
                    ("paste", "Pasted write-ups"),
                ],
                default="player",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="PartyProperty",
            fields=[
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="party_property",
                        serialize=False,
                        to="builder.character",
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=builder.models.campaigns.new_token,
                        help_text="What a share names it by.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("from_gm", models.PositiveIntegerField(default=0, help_text="The points that no hero pays for.")),
                ("matching_complications", models.PositiveIntegerField(default=0)),
                (
                    "editors",
                    models.ManyToManyField(
                        blank=True, help_text="Besides the GMs.", related_name="+", to="builder.membership"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "party property",
            },
        ),
    ]
