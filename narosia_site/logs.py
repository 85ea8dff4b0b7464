"""The log holds no link that would let its reader in."""

import logging
import re

from django.db import InterfaceError, OperationalError

DATABASE_GONE = (OperationalError, InterfaceError)
_SECRET_LINK = re.compile(r"""((?:/|%2F)(?:owner|invite|reset|shared)(?:/|%2F))[\w%/-]+(?![\w%/-]|\.py")""", re.I)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        # These are no fault of the code, and come in floods.
        if error and (isinstance(error, DATABASE_GONE) or record.name.startswith("django.security.")):
            message, cause = record.getMessage(), first_line(error)
            line = message if cause in message else f"{message}: {cause}"
            brief = {"msg": line.replace("ALLOWED_HOSTS", "NAROSIA_HOSTS"), "args": ()}  # the name a host can set
            record = logging.makeLogRecord(vars(record) | brief | {"exc_info": None, "exc_text": None})
        return _SECRET_LINK.sub(r"\1...", super().format(record))
