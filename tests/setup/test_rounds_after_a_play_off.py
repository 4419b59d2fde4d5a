import pytest

from domain.basics.refusal import Refusal
from domain.setup import closing, editing, ties
from tests.knockouts import play_out
from tests.model import NOW, Model


def test_no_round_is_added_before_a_play_off_since_it_could_never_be_paired():
    model = Model("duplicate-narde", 4, rounds=1)
    model.pair()
    play_out(model)
    model.do(ties.play_off, [row.number for row in ties.ties(model.stage)[0]], {})
    with pytest.raises(Refusal, match="A play-off is paired"):
        model.do(editing.change_setup, {"rounds": "2"})
    play_out(model)
    assert model.do(closing.close, NOW).text.startswith("Closed.")
