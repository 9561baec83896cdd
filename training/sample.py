"""Prints random reports from stories that trained nothing, to be judged: `python -m training.sample`.

The judgements are kept in `labels/random-reports.jsonl`.
"""

import random

from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.core.cameo import action
from eventmill.core.settings import load_settings
from eventmill.runtime.instant import InstantCoder

from .corpora import article_of
from .draw import stories_of
from .figures import without_mirrors
from .parts import part_of

ARTICLES, REPORTS, LEAD = 1_500, 100, 4

if __name__ == "__main__":
    chance, settings = random.Random(0), load_settings()
    stories, _ = stories_of("one-day")
    names = chance.sample(sorted(name for name, story in stories.items() if part_of(story) == "test"), ARTICLES)
    articles = list(map(article_of, names))
    with CoreNLPServer(settings, threads=1) as server:
        coded = InstantCoder(settings, server).code([article.document for article in articles])
    pairs = zip(articles, coded, strict=True)
    found = [(article, report) for article, own in pairs for report in without_mirrors(own.reports)]
    for article, report in chance.sample(found, REPORTS):
        at = report.sentence_number
        print(f"@{article.document.key} published {article.document.date}")
        for number in sorted({*range(LEAD), *range(at - 3, at + 2)} & set(range(len(article.sentences)))):
            print(number, article.sentences[number][:500])
        print(f"REPORT in sentence {at}, at {report.trigger_text!r}: {report.code} {action(report.code).label};")
        print(f"  source {report.source} ({report.source_text}); target {report.target} ({report.target_text});")
        print(f"  date {report.date}; confidence {report.confidence}\n")
