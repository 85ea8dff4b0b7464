"""What the owner's Site page says of backups and mail."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from builder.accounts import mail
from builder.transfer.backups import daily
from narosia_site import disk
from narosia_site.records.models import SiteRecord

_TOO_LONG_AGO = timedelta(days=7)


def site_page() -> dict[str, Any]:
    records = SiteRecord.objects.in_bulk()
    download, by_command = records.get(SiteRecord.Event.DOWNLOAD), records.get(SiteRecord.Event.BACKUP_COMMAND)
    dailies = daily.daily_backups()
    times = [each.at for each in (download, by_command) if each] + [each.made for each in dailies]
    last = max(times, default=None)
    return {
        "disk_is_full": not disk.has_room(),
        "last_backup": last,
        "is_overdue": last and timezone.now() - last > _TOO_LONG_AGO,
        "download": download,
        "daily": {
            "is_running": daily.is_running(),
            "kept": dailies,
            "folder": daily.folder(),
            "failure": daily.failure,
        },
        "settings_file": settings.SETTINGS_FILE,
        "mail_host": settings.EMAIL_HOST,
        "mail_has_links": mail.can_send_links(),
        "test_mail": records.get(SiteRecord.Event.TEST_MAIL),
    }
