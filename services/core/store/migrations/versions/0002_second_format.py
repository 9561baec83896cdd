"""The second format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from eventmill.core.country_names import countries_in
from eventmill.core.features import decode_features
from eventmill.core.likeness import marks_of
from eventmill.core.search_words import indexed
from eventmill.core.store.inputs import file_name

revision = "0002"
down_revision = "0001"

CODE = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_details_of_happenings()
    _add_marks_and_happenings()
    _number_inputs()
    _link_documents()
    _add_regions()
    _note_unfetched_pages()
    _add_watches()
    _add_corrections()
    _add_uncorrected_events()
    _widen_indexes()
    _allow_pruning()
    _index_words()
    _tag_countries()
    _count_stories()
    _link_spikes()


def _add_marks_and_happenings() -> None:
    op.add_column("reports", sa.Column("happening", CODE))
    op.execute("UPDATE reports SET happening = event_id")
    op.create_index("reports_by_happening", "reports", ["happening"])
    op.create_table(
        "happenings",
        sa.Column("id", CODE, primary_key=True),
        sa.Column("document", SERIAL, sa.ForeignKey("documents.number", ondelete="CASCADE"), nullable=False),
        sa.Column("block", CODE, nullable=False),
        sa.Column("position", CODE, nullable=False),
        sa.Column("parent", CODE),
        sa.Column("event_id", CODE, nullable=False),
        sa.Column("profile", sa.LargeBinary(), nullable=False),
    )
    op.create_index("happenings_by_document", "happenings", ["document"])
    op.create_index("happenings_by_event", "happenings", ["event_id"])
    op.create_index("happenings_in_order", "happenings", ["block", "position"])
    document = sa.ForeignKey("documents.number", ondelete="CASCADE")
    op.create_table(
        "extractions",
        sa.Column("document", SERIAL, document, primary_key=True, autoincrement=False),
        sa.Column("extractor", CODE),
        sa.Column("sentences", sa.LargeBinary(), nullable=False),
    )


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


def _number_inputs() -> None:
    """A name no longer tells inputs apart. A file that gave only rejections gets a row too."""
    connection = op.get_bind()
    old = sa.table("inputs", *map(sa.column, ("origin", "sha256", "documents")), sa.column("settings", sa.JSON()))
    rows = {row["origin"]: dict(row) for row in connection.execute(sa.select(old)).mappings()}
    for name in connection.scalars(sa.text("SELECT DISTINCT input FROM rejections WHERE input NOT LIKE 'http%://%'")):
        rows.setdefault(name, {"origin": name, "sha256": None, "documents": 0, "settings": None})
    op.drop_table("inputs")
    inputs = op.create_table(
        "inputs",
        sa.Column("number", SERIAL, primary_key=True),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False, index=True),
        sa.Column("path", sa.Text()),
        sa.Column("sha256", CODE, index=True),
        sa.Column("opening", sa.BigInteger()),
        sa.Column("documents", sa.Integer(), nullable=False),
        sa.Column("settings", sa.JSON()),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("notices", sa.JSON()),
        sa.Column("read", sa.Double()),
        sqlite_autoincrement=True,
    )
    op.bulk_insert(inputs, [{**row, "name": file_name(name), "whole": True} for name, row in rows.items()])
    op.add_column("rejections", sa.Column("input_number", SERIAL))
    op.create_index("ix_rejections_input_number", "rejections", ["input_number"])
    op.execute("UPDATE rejections SET input_number = inputs.number FROM inputs WHERE inputs.origin = rejections.input")


def _link_documents() -> None:
    """Which input brought a stored document is not known, but each can be marked, so that its copies are found."""

    def part_of_key(name: str, *reference: sa.ForeignKey) -> sa.Column[int]:
        return sa.Column(
            name, SERIAL if reference else sa.BigInteger(), *reference, primary_key=True, autoincrement=False
        )

    def document() -> sa.Column[int]:
        return part_of_key("document", sa.ForeignKey("documents.number", ondelete="CASCADE"))

    given = part_of_key("input", sa.ForeignKey("inputs.number", ondelete="CASCADE"))
    op.create_table("input_documents", given, document(), sqlite_with_rowid=False)
    marks = op.create_table("marks", part_of_key("mark"), document(), sqlite_with_rowid=False)
    query = sa.text(
        "SELECT number, title, substr(text, 1, 999), url FROM documents WHERE number > :last ORDER BY number LIMIT 999"
    )
    last = 0
    while rows := op.get_bind().execute(query, {"last": last}).all():
        op.bulk_insert(marks, [{"mark": mark, "document": row[0]} for row in rows for mark in marks_of(*row[1:])])
        last = rows[-1][0]
    for table in ("input_documents", "marks"):
        op.create_index(f"{table}_by_document", table, ["document"])
    op.create_table(
        "earlier_versions",
        sa.Column("number", SERIAL, primary_key=True),
        sa.Column("document", SERIAL, sa.ForeignKey("documents.number", ondelete="CASCADE"), nullable=False),
        sa.Column("input", SERIAL, sa.ForeignKey("inputs.number", ondelete="CASCADE")),
        sa.Column("content", sa.JSON(), nullable=False),
    )
    for column in ("document", "input"):
        op.create_index(f"earlier_versions_by_{column}", "earlier_versions", [column])


def _widen_indexes() -> None:
    op.create_index("meta_terms_by_document", "meta_terms", ["document"])
    filtered = "source target mutual code place_country crime confidence killed"
    of_reports = f"{filtered} document dropped number"
    of_events = (
        f"{filtered} date quad_class goldstein reports independent place_precision wounded arrested participants"
    )
    for name, columns in {
        "documents_by_outlet": "outlet date language number",
        "reports_by_source": f"source target {of_reports}",
        "reports_by_target": f"target source {of_reports}",
        "reports_by_code": f"code {of_reports}",
        "reports_by_country": "place_country document dropped",
        "events_by_date": f"date id {of_events}",
        "events_by_source": f"source target date id {of_events}",
        "events_by_target": f"target source date id {of_events}",
        "events_by_country": f"place_country date {of_events}",
        "events_by_region": f"place_region place_country date {of_events}",
        "events_by_code": f"code {of_events}",
        "events_by_place": f"place place_country lat lon {of_events}",
    }.items():
        table = name.partition("_")[0]
        where = sa.text("place_region IS NOT NULL") if name == "events_by_region" else None
        op.drop_index(name, table)
        op.create_index(name, table, list(dict.fromkeys(columns.split())), sqlite_where=where, postgresql_where=where)


def _add_regions() -> None:
    op.create_table(
        "regions",
        sa.Column("key", CODE, primary_key=True),
        sa.Column("country", CODE, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
    )


def _note_unfetched_pages() -> None:
    op.add_column("feed_items", sa.Column("feed", CODE))
    op.add_column("feed_items", sa.Column("no_full_text", sa.Text()))
    where = sa.text("no_full_text IS NOT NULL")
    op.create_index("feed_items_without_page", "feed_items", ["feed"], sqlite_where=where, postgresql_where=where)


def _add_watches() -> None:
    op.create_table(
        "watches",
        sa.Column("number", SERIAL, primary_key=True),
        sa.Column("name", CODE, nullable=False, unique=True),
        sa.Column("kind", CODE, nullable=False),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("filters", "notify")),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("error", sa.Text()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "alerts",
        sa.Column("number", SERIAL, primary_key=True),
        sa.Column("id", CODE, nullable=False, unique=True),
        sa.Column("watch", SERIAL, sa.ForeignKey("watches.number", ondelete="CASCADE"), nullable=False),
        sa.Column("reason", CODE, nullable=False),
        sa.Column("event_id", CODE),
        sa.Column("story_id", sa.BigInteger()),
        sa.Column("subject", CODE, nullable=False),
        sa.Column("killed", sa.Integer()),
        sa.Column("breaking", sa.Boolean(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("delivered", sa.Double()),
        sa.Column("sent_to", sa.JSON()),
        sa.Column("summary", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Text()) for name in ("text", "url")),
        sqlite_autoincrement=True,
    )
    op.create_index("alerts_by_watch", "alerts", ["watch", "number"])
    op.create_index("alerts_by_subject", "alerts", ["subject"])
    op.create_index("alerts_by_story", "alerts", ["story_id"])
    waiting = sa.text("sent_to IS NOT NULL")
    op.create_index("alerts_waiting", "alerts", ["watch", "number"], sqlite_where=waiting, postgresql_where=waiting)
    op.create_table(
        "clues",
        sa.Column("mark", sa.BigInteger(), primary_key=True, autoincrement=False),
        *(sa.Column(name, CODE, primary_key=True) for name in ("owner", "subject")),
        sqlite_with_rowid=False,
    )


def _add_corrections() -> None:
    op.add_column("reports", sa.Column("coded_event", CODE))
    op.add_column("reports", sa.Column("dropped", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.execute("UPDATE reports SET coded_event = event_id")
    op.create_index("reports_by_coded_event", "reports", ["coded_event", "document"])
    op.create_table(
        "corrections",
        sa.Column("number", SERIAL, primary_key=True, autoincrement=False),
        *(sa.Column(name, CODE, nullable=False) for name in ("action", "seen_id", "state")),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("undone", sa.Double()),
        sa.Column("seen", sa.Text(), nullable=False),
        sa.Column("event_id", CODE),
    )
    op.create_table(
        "anchors",
        sa.Column("correction", SERIAL, sa.ForeignKey("corrections.number"), primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("side", "part")),
        sa.Column("document_key", CODE),
        *(sa.Column(name, sa.BigInteger()) for name in ("mark", "report")),
        sa.Column("likeness", sa.JSON()),
    )
    op.create_index("corrections_by_event", "corrections", ["event_id"])
    op.create_index("corrections_by_seen_id", "corrections", ["seen_id"])
    op.create_index("anchors_by_mark", "anchors", ["mark"])
    op.create_index("anchors_by_report", "anchors", ["report"])


def _add_uncorrected_events() -> None:
    """It has the columns of `events`."""
    columns = sa.Table("events", sa.MetaData(), autoload_with=op.get_bind()).columns
    op.create_table(
        "uncorrected_events",
        *(sa.Column(column.name, column.type, nullable=column.nullable) for column in columns),
        sa.PrimaryKeyConstraint("id"),
    )


def _allow_pruning() -> None:
    op.add_column("progress", sa.Column("pruned", sa.Boolean(), server_default=sa.false(), nullable=False))


def _batches(query: str) -> Iterator[Sequence[Any]]:
    """The rows of a query that ends in a condition, a few at a time, by their first column, which is `number`."""
    statement, last = sa.text(f"{query} AND number > :last ORDER BY number LIMIT 500"), 0
    while rows := op.get_bind().execute(statement, {"last": last}).all():
        yield rows
        last = rows[-1][0]


def _document_in_key() -> sa.Column[int]:
    reference = sa.ForeignKey("documents.number", ondelete="CASCADE")
    return sa.Column("document", SERIAL, reference, primary_key=True, autoincrement=False)


def _index_words() -> None:
    for table, source in (("documents", "title || '\n' || text, language"), ("reports", "sentence, 'en'")):
        op.add_column(table, sa.Column("words", CODE))
        fill = sa.text(f"UPDATE {table} SET words = :words WHERE number = :number")
        for rows in _batches(f"SELECT number, {source} FROM {table} WHERE true"):
            op.get_bind().execute(fill, [{"number": row[0], "words": indexed(*row[1:])} for row in rows])
    if op.get_bind().dialect.name != "sqlite":
        op.execute(
            "CREATE INDEX search_index ON documents USING gin (string_to_array(words, ' '), (ARRAY[number / 4096]))"
        )
        return
    options = "content=documents, content_rowid=number, tokenize=ascii, columnsize=0"
    op.execute(f"CREATE VIRTUAL TABLE search_index USING fts5 (words, {options})")
    op.execute("INSERT INTO search_index (search_index) VALUES ('rebuild')")
    add = "INSERT INTO search_index (rowid, words) VALUES (new.number, new.words);"
    remove = "INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', old.number, old.words);"
    for change, steps in (("INSERT", add), ("DELETE", remove), ("UPDATE OF words", remove + add)):
        op.execute(f"CREATE TRIGGER search_index_{change[:6].lower()} AFTER {change} ON documents BEGIN {steps} END")


def _tag_countries() -> None:
    tags = op.create_table(
        "country_tags",
        _document_in_key(),
        sa.Column("country", CODE, primary_key=True),
        sa.Column("main", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("country_tags_by_country", "country_tags", ["country", "main"])
    for rows in _batches("SELECT number, title, text, language FROM documents WHERE language <> 'en'"):
        found = ((row[0], *named) for row in rows for named in countries_in(*row[1:]).items())
        op.bulk_insert(tags, [dict(zip(("document", "country", "main"), tag, strict=True)) for tag in found])


def _count_stories() -> None:
    for name, kind in (("first_time", sa.Double()), ("last_time", sa.Double()), ("domains", sa.Integer())):
        op.add_column("stories", sa.Column(name, kind, server_default="0", nullable=False))
    own = "WHERE story_id = stories.id"
    first, last = (
        f"coalesce((SELECT {edge}(time) FROM members {own} AND NOT late), (SELECT {edge}(time) FROM members {own}), "
        f'(SELECT {edge}("{name}") FROM spikes {own}), "{name}")'
        for edge, name in (("min", "start"), ("max", "end"))
    )
    domains = f"(SELECT count(DISTINCT domain) FROM members {own})"
    op.execute(f"UPDATE stories SET first_time = {first}, last_time = {last}, domains = {domains}")
    op.create_index("stories_by_last_time", "stories", ["last_time", "first_time"])


def _link_spikes() -> None:
    """Which documents a stored spike counts follows from their phrases. It is taken to have needed the defaults."""
    for name in ("least_documents", "least_domains"):
        op.add_column("spikes", sa.Column(name, sa.Integer(), server_default="0", nullable=False))
    for name, had, most in (("least_documents", "documents", 10), ("least_domains", "json_array_length(domains)", 5)):
        op.execute(f"UPDATE spikes SET {name} = CASE WHEN {had} < {most} THEN {had} ELSE {most} END")
    reference = sa.ForeignKey("spikes.id", ondelete="CASCADE")
    spike_id = sa.Column("spike_id", sa.BigInteger(), reference, primary_key=True, autoincrement=False)
    links = op.create_table("spike_documents", _document_in_key(), spike_id, sqlite_with_rowid=False)
    op.create_index("spike_documents_by_spike", "spike_documents", ["spike_id"])
    by_phrase = defaultdict(list)
    for spike in op.get_bind().execute(sa.text('SELECT id, language, key, start, "end", last_version FROM spikes')):
        by_phrase[spike.language, spike.key].append(spike)
    logged = "SELECT document AS number, members.*, features FROM members JOIN annotations USING (document)"
    for rows in _batches(f"SELECT * FROM ({logged}) AS logged WHERE time IS NOT NULL"):
        counted = [
            {"document": row.number, "spike_id": spike.id}
            for row in rows
            for key in decode_features(row.features).phrases
            for spike in by_phrase.get((row.language, key), ())
            if spike.start <= row.time <= spike.end and row.version <= spike.last_version
        ]
        op.bulk_insert(links, counted)
