"""Queries that run on every answer or heartbeat. Building one takes Django far longer than the
database takes to answer it, so these are built once."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class Prepared:
    """A `values_list` query whose only parameter is one string."""

    def __init__(self, build: Callable[[str], QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled: tuple[str, Any] | None = None

    def rows(self, value: str) -> list[Any]:
        if self._compiled is None:
            compiler = self._build("?").query.get_compiler(connection.alias)
            self._compiled = compiler.as_sql()[0], compiler
        sql, compiler = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [value])
            return list(compiler.results_iter([cursor.fetchall()]))
