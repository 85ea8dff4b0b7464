"""A column for JSON that is bulky, and that no query looks inside."""

import json
import zlib
from typing import Any

from django.db import models

from rules.core.stored.schema import Json

# Text that is usual in these columns. zlib refers to it, which is most of the saving on a short value.
# Every stored value needs exactly this text to be read, so it must never change.
_USUAL = (
    b'"profile background":"profile description":"profile purse":{"silver":"copper":"profile picks":[{"kind":"entries":'
    b'"overlaps":"receipts":"price":"weight_kg":"quantity":"carried":false,"packed":"off":true,"treasure":"granted":'
    b'"training":"everyman","applies_to":{"abilities":"guessed":["amounts":{"pd":"ed":"notes":"subject":"spell":true,'
    b'"origin":{"item":"version":"unofficial":true,"digest":"from_gm":true,"label":"comment":"adders":[{"key":"custom"'
    b'"requires-a-roll","skill-roll","gestures","incantations","concentration","extra-time","focus","charges",'
    b'"complications","talents","perks","section equipment":[["section skills":[["section powers":[["members '
    b'"section":"equipment","section":"skills","modifiers":[{"key":"option":"name":":[null,{"key":"},null],'
    b'"section":"powers"},{"key":"section":"characteristics"}]}","levels":1,"id":"{"@version":2,"ability '
)


class CompressedJSONField(models.Field):
    """Each value is compressed by itself, with a checksum. An empty one is no bytes, so a query can find those."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: object) -> bytes | None:
        if value is None:
            return None
        if not value:
            return b""
        compressor = zlib.compressobj(zdict=_USUAL)
        return compressor.compress(json.dumps(value, separators=(",", ":")).encode()) + compressor.flush()

    def from_db_value(self, value: bytes | None, expression: object, connection: object) -> Json | None:
        if value is None:
            return None
        if not value:
            return {}
        found: Json = json.loads(zlib.decompressobj(zdict=_USUAL).decompress(value))
        return found

    def value_to_string(self, obj: models.Model) -> Any:
        """For `dumpdata`, which writes it as it would a JSONField."""
        return self.value_from_object(obj)
