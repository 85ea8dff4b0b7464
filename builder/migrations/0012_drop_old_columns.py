from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("builder", "0011_fill_columns_and_workbenches")]

    operations = [
        migrations.RemoveField("ability", "container_ref"),
        migrations.RemoveField("character", "old_item"),
        migrations.RemoveField("character", "old_pasted_for"),
        migrations.RemoveField("character", "old_as_pasted"),
    ]
