import pytest

from tests.links.table import opened
from tests.tui.conftest import street

__all__ = ["street"]


@pytest.fixture
async def table(street):
    """The street, open to links only. Ana has a link, and plays Éloïse."""
    async with opened(street) as table:
        yield table
