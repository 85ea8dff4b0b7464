"""A revision kept its whole sheet. It now keeps the costs and the findings, and the rest is derived."""

from typing import Any

from django.db import migrations


def keep_the_figures(apps: Any, editor: Any) -> None:
    revisions = apps.get_model("builder", "Revision").objects
    for pk in list(revisions.values_list("pk", flat=True)):
        sheet = revisions.values_list("stored_figures", flat=True).get(pk=pk)
        rows = [row for part in sheet["parts"] for row in part["rows"]]
        costs = {row["id"]: [row["active"], row["real"], row["cost"], row["end"]] for row in rows}
        revisions.filter(pk=pk).update(stored_figures={"costs": costs, "findings": sheet["findings"]})


class Migration(migrations.Migration):
    dependencies = [("builder", "0003_columns")]

    operations = [migrations.RunPython(keep_the_figures)]
