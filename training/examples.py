"""Made-up articles with their labels, for the acts that news seldom tells.

They are in the guide's notation, with each sentence on a line that starts with `>`. All are dated `PUBLISHED`.
To check a file: `python -m training.examples FILE`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from eventmill.core.records import Article, Document

from .corpora import FOLDER
from .labels import Labelled
from .notation import NotationError, blocks, read_article

EXAMPLES = FOLDER / "examples"
PUBLISHED = "2022-09-15"


def read_examples(path: Path) -> Iterator[tuple[Article, Labelled]]:
    problems = []
    for name, lines in blocks(path.read_text(encoding="utf-8")):
        sentences = [line[1:].strip() for line in lines if line.startswith(">")]
        key = f"examples:{path.stem}-{name}"
        article = Article(Document(key=key, id=key, text="\n".join(sentences), date=PUBLISHED), sentences)
        try:
            yield article, read_article(article, [line for line in lines if not line.startswith(">")])
        except NotationError as error:
            problems.append(str(error))
    if problems:
        raise NotationError("\n".join(problems))


if __name__ == "__main__":
    try:
        print(sum(1 for _ in read_examples(Path(sys.argv[1]))), "examples can be read.")
    except NotationError as error:
        sys.exit(str(error))
