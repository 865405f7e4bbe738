from tests.cli.conftest import cli, neon

__all__ = ["cli", "neon"]
