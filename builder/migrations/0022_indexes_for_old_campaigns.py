import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0021_gm_editor"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="logentry",
            name="builder_log_table_i_4c0003_idx",
        ),
        migrations.AlterField(
            model_name="journalentry",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(condition=models.Q(("undoable", True)), fields=["table"], name="undoable_steps"),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(
                condition=models.Q(("character__isnull", False)), fields=["character", "at"], name="own_rolls"
            ),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["campaign", "state", "character"], name="builder_rev_campaig_329428_idx"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["character", "campaign", "state"], name="builder_rev_charact_ceb2fe_idx"),
        ),
    ]
