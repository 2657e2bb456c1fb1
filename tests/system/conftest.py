import pytest

from tests.system.installation import Installation
from tests.system.programs import PostgreSQL


@pytest.fixture(scope="package")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture
def on_sqlite(tmp_path):
    return Installation(tmp_path / "sqlite")


@pytest.fixture
def brand_new(tmp_path):
    return Installation(tmp_path / "new", brand_new=True)


@pytest.fixture
def on_postgresql(tmp_path, postgresql):
    return Installation(tmp_path / "postgresql", postgresql.new_database())


@pytest.fixture(params=["sqlite", "postgresql"])
def installation(request):
    return request.getfixturevalue(f"on_{request.param}")
