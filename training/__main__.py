"""Rebuilds every trained file in services/models from the labels, seeded: `python -m training`."""

from collections.abc import Sequence

import click
import msgspec

from eventmill.annotator.corenlp.parser import Parser
from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.annotator.direct import annotate_articles
from eventmill.annotator.extractor.install import install
from eventmill.annotator.extractor.marking import Extractor
from eventmill.annotator.gate import GATE
from eventmill.annotator.sifting import Marker
from eventmill.coder.coding import code_article
from eventmill.core.marks import Annotated
from eventmill.core.models import MODELS
from eventmill.core.settings import load_settings
from eventmill.lexicon.load import load_lexicon

from .boosting import fit
from .gate import train_gate
from .material import Example, material
from .merges import in_shared_stories, merge_rows, named_happenings
from .scorers import Lesson, train_scorers


@click.command()
@click.option("--keep-extractor", is_flag=True, help="Train only the gate and the scorers, which takes minutes.")
def main(keep_extractor: bool) -> None:
    own, unseen = material("extractor"), material("judge")
    if not keep_extractor:
        from .extractor import train_extractor
        from .graphs import write_extractor

        write_extractor(train_extractor(own), MODELS)
    (MODELS / GATE).write_bytes(msgspec.json.encode(train_gate(own, unseen)))
    settings, lexicon, mark = load_settings(), load_lexicon(), Extractor(install()).mark
    with CoreNLPServer(settings, threads=1) as server:

        def annotated(examples: Sequence[Example], mark: Marker | None) -> list[tuple[Example, Annotated]]:
            articles, parse = [article for article, _ in examples], Parser(server.url, settings).parse
            return list(zip(examples, annotate_articles(articles, lexicon, mark, parse), strict=True))

        seen, marked = annotated(own, mark), annotated(unseen, mark)
        unmarked = annotated(unseen[::2], None)  # The same scorers serve `--no-extractor`.
    lessons = [Lesson(*one, lexicon, is_seen=False) for one in (*marked, *unmarked)]
    train_scorers([*lessons, *(Lesson(*one, lexicon, is_seen=True) for one in seen)], MODELS)
    shared = {labels.article for _, labels in in_shared_stories([*own, *unseen])}
    stories = [(example, one) for example, one in (*seen, *marked) if example.labels.article in shared]
    happenings = named_happenings((example, code_article(one, lexicon)) for example, one in stories)
    (MODELS / "merges.onnx").write_bytes(fit(list(merge_rows(happenings))))


if __name__ == "__main__":
    main()
