from eventmill.core.cameo import action, actions


def test_a_code_has_its_label_and_scales():
    assert action("163") == ("163", "Impose embargo, boycott, or sanctions", "16", -8.0, 4, 3, "COERCE")
    assert len({row.root for row in actions().values()}) == 20


def test_what_is_not_published_comes_from_the_parent():
    assert action("1952").goldstein == action("195").goldstein
    assert action("1939") == action("193")._replace(code="1939")
