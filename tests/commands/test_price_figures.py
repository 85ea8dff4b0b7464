import json
from io import StringIO

from django.core.management import call_command


def test_price_gives_values_warnings_and_remarks(tmp_path):
    path = tmp_path / "mage.txt"
    path.write_text(
        "Multipower, 30-point reserve\n"
        "1) Resistant Protection (10 PD/10 ED)\n"
        "2) Resistant Protection (10 PD/10 ED)\n"
        "3) Blast 8d6 (45 Active Points)\n"
    )
    out = StringIO()
    call_command("price", "--json", str(path), stdout=out)
    priced = json.loads(out.getvalue())
    assert priced["kind"] == "character"
    assert [priced["values"][key] for key in ("str", "running", "pd", "resistant_ed")] == [10, 12, 12, 10]
    assert any("too large" in each for each in priced["warnings"])
    [remark] = priced["remarks"]
    assert "45" in remark
    assert "40" in remark
