"""Alembic's entry point. It works inside the transaction that `run_migrations` hands over."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True)
context.run_migrations()
