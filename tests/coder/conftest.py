from dataclasses import replace

import pytest

from benchmarks.coder import Coder
from eventmill.annotator.corenlp.parser import Parser
from eventmill.core.settings import load_settings
from eventmill.lexicon.load import load_lexicon
from eventmill.runtime.dictionaries import choose
from eventmill.runtime.witnesses import load_witnesses


@pytest.fixture(scope="session")
def coder(corenlp_url):
    settings = load_settings()
    return Coder(*load_witnesses(choose(settings), settings), Parser(corenlp_url, settings).parse)


@pytest.fixture(scope="session")
def petrarch_coder(coder, shared):
    return replace(coder, lexicon=load_lexicon(str(shared / "petrarch"), builtin=False), mark=None)
