import loky
import pytest

from eventmill.core.errors import SettingError
from eventmill.core.settings import load_settings
from eventmill.runtime.machine import worker_count


@pytest.mark.parametrize(
    ("given", "workers"),
    [({"cores": 3}, 3), ({"memory": "3.5GB"}, 3), ({"memory": "1.5GB", "corenlp_url": "http://elsewhere"}, 3)],
)
def test_cores_and_memory_cap_the_pool(monkeypatch, given, workers):
    monkeypatch.setattr(loky, "cpu_count", lambda: 64)
    assert worker_count(load_settings(**given)) == workers


@pytest.mark.parametrize(("memory", "message"), [("1GB", r"needs 2\.\d GB"), ("plenty", "such as 4GB")])
def test_too_little_memory_is_refused(memory, message):
    with pytest.raises(SettingError, match=message):
        worker_count(load_settings(memory=memory))
