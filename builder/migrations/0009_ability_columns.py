from django.db import migrations, models


def proxy(name: str) -> migrations.CreateModel:
    options = {"proxy": True, "indexes": [], "constraints": []}
    return migrations.CreateModel(name, fields=[], options=options, bases=("builder.ability",))


KEY = models.CharField(max_length=100, help_text="Its entry in the catalogue.")
OPTION = models.CharField(max_length=100, blank=True, help_text="Which of the entry's options was chosen.")
DETAILS = models.JSONField(default=dict, help_text="The choices that have no column.")


class Migration(migrations.Migration):
    dependencies = [("builder", "0008_guessed_choices")]

    operations = [
        migrations.RenameField("ability", "container", "container_ref"),
        migrations.AddField(
            "ability",
            "container",
            models.ForeignKey("builder.ability", models.CASCADE, null=True, blank=True, related_name="members"),
        ),
        migrations.AddField(
            "ability", "name", models.CharField(max_length=2000, blank=True, help_text="What the player calls it.")
        ),
        migrations.AddField("ability", "option", OPTION.clone()),
        migrations.AlterField("ability", "key", KEY.clone()),
        migrations.AlterField("ability", "details", DETAILS.clone()),
        migrations.AddField("modifier", "option", OPTION.clone()),
        migrations.AlterField("modifier", "key", KEY.clone()),
        migrations.AlterField("modifier", "details", DETAILS.clone()),
        *map(proxy, ["Characteristic", "Skill", "Perk", "Talent", "Power", "Complication"]),
    ]
