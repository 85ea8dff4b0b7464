"""Queries that every keystroke makes. Django takes longer to write their SQL than the database takes to answer."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

_FIRST_STAND_IN = -(10**9)  # no row has such a key


class Prepared(Generic[M]):
    """Decorates a function from primary keys to a QuerySet, whose SQL is then written once for each number of keys.

    Only the SQL is kept, and no answer. The function must depend on nothing but the keys.
    """

    def __init__(self, query_for: Callable[[list[int]], QuerySet[M, Any]]) -> None:
        self._query_for = query_for
        self._written = lru_cache(maxsize=8)(self._write)

    def _write(self, count: int) -> tuple[type[M], str, tuple[Any, ...]]:
        found = self._query_for([_FIRST_STAND_IN + place for place in range(count)])
        return found.model, *found.query.sql_with_params()

    def _statement(self, keys: Collection[int]) -> tuple[type[M], str, list[Any]]:
        model, sql, parameters = self._written(len(keys))
        given = dict(enumerate(keys, _FIRST_STAND_IN))
        return model, sql, [given.get(each, each) for each in parameters]

    def objects(self, keys: Collection[int]) -> list[M]:
        """Without anything that `select_related` would add."""
        if not keys:
            return []
        model, sql, parameters = self._statement(keys)
        return list(model._default_manager.raw(sql, parameters))

    def first(self, key: int) -> M | None:
        return next(iter(self.objects([key])), None)

    def rows(self, keys: Collection[int]) -> list[tuple[Any, ...]]:
        """For `values_list`. The values are as the database gives them, so JSON is text."""
        if not keys:
            return []
        _, sql, parameters = self._statement(keys)
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall())
