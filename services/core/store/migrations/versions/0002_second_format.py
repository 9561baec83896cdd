"""The second format."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

CODE = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_details_of_happenings()


def _add_details_of_happenings() -> None:
    for table in ("reports", "events"):
        op.add_column(table, sa.Column("confidence", sa.Double()))
        for name in ("source_name", "target_name"):
            op.add_column(table, sa.Column(name, sa.Text()))
        for name in ("killed", "wounded", "arrested", "participants"):
            op.add_column(table, sa.Column(name, sa.Integer()))
        for name in ("mutual", "crime"):
            op.add_column(table, sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False))
    for name in ("killed_low", "killed_high"):
        op.add_column("events", sa.Column(name, sa.Integer()))
    for name in ("headline", "url"):
        op.add_column("events", sa.Column(name, sa.Text()))
    op.add_column("events", sa.Column("corrected", sa.Boolean(), server_default=sa.false(), nullable=False))
