"""Queries that every keystroke makes. Django takes longer to write their SQL than the database takes to answer."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

_FIRST_STAND_IN = -(10**9)  # no row has such a key


class _Written(Generic[M]):
    """A QuerySet's SQL, and what Django has worked out for reading its rows."""

    def __init__(self, found: QuerySet[M, Any]) -> None:
        self._model, self._compiler = found.model, found.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        self._columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(self._columns)

    def rows(self, keys: Collection[int]) -> list[tuple[Any, ...]]:
        given = dict(enumerate(keys, _FIRST_STAND_IN))
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [given.get(each, each) for each in self._parameters])
            return list(cursor.fetchall())

    def objects(self, keys: Collection[int]) -> list[M]:
        names = [column.target.attname for column in self._columns]
        rows = self._compiler.apply_converters(self.rows(keys), self._converters)
        return [self._model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


class Prepared(Generic[M]):
    """Decorates a function from primary keys to a QuerySet, whose SQL is then written once for each number of keys.

    Only the SQL is kept, and no answer. The function must depend on nothing but the keys.
    """

    def __init__(self, query_for: Callable[[list[int]], QuerySet[M, Any]]) -> None:
        self._query_for = query_for
        self._written = lru_cache(maxsize=8)(self._write)

    def _write(self, count: int) -> _Written[M]:
        return _Written(self._query_for([_FIRST_STAND_IN + place for place in range(count)]))

    def objects(self, keys: Collection[int]) -> list[M]:
        """For a QuerySet without `select_related` or annotations."""
        return self._written(len(keys)).objects(keys) if keys else []

    def first(self, key: int) -> M | None:
        return next(iter(self.objects([key])), None)

    def rows(self, keys: Collection[int]) -> list[tuple[Any, ...]]:
        """For `values_list`. The values are as the database gives them, so JSON is text."""
        return self._written(len(keys)).rows(keys) if keys else []
