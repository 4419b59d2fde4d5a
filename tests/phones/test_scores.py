"""Scores, legs and matches that end on time, from a phone."""

import pytest

from tests.phones.phone import Phone, server, words

#: By preset: what Ann fills in, and what the desk records or her phone answers.
SCORES = {
    "knockout": [
        ({"mine": 1, "theirs": 0}, "A match to 7 cannot end 1-0. The winner's box has 7"),
        ({"mine": 0, "theirs": 1}, "A match to 7 cannot end 0-1."),
        ({"mine": 77, "theirs": 3}, "A match to 7 cannot end 77-3. The winner's box has 7"),
        ({"mine": 7, "theirs": 7}, "One of you must be ahead."),
        ({"mine": 7, "theirs": ""}, "Fill in both scores"),
        ({"mine": 9, "theirs": 3}, "Ann Aas beat Bo Ek 9-3"),
    ],
    "backgammon": [
        ({"mine": 3, "theirs": 2, "on_time": "yes"}, "Ann Aas beat Bo Ek 3-2 on time"),
        ({"mine": 0, "theirs": 1, "on_time": "yes"}, "Bo Ek beat Ann Aas 1-0 on time"),
        ({"mine": 3, "theirs": 2}, "If the clock stopped it, tick"),
        ({"mine": 2, "theirs": 2, "on_time": "yes"}, "One of you must be ahead, even on time."),
        ({"mine": 5, "theirs": 2, "on_time": "yes"}, "so it did not end on time"),
    ],
    "duplicate-narde": [
        ({"leg": ["2-0", "0-1"]}, "Ann Aas beat Bo Ek 2-1, with legs 2-0,0-1"),
        ({"leg": ["1-0", "0-1"]}, "drew 1-1"),
        ({"leg": ["4-0", "0-1"]}, "No leg ends 4-0 here"),
        ({"leg": ["3-0", "0-1"]}, "No leg ends 3-0 here"),
        ({"leg": ["1-0", ""]}, "Give the result of both legs."),
        ({"leg": ["", ""], "result": "½-½"}, "drew."),
    ],
    "duplicate-backgammon": [
        ({"leg": ["0-4", "3-0"]}, "Bo Ek beat Ann Aas 4-3"),
        ({"leg": ["5-0", "0-1"]}, "No leg ends 5-0"),
        ({"leg": ["1-1", "0-1"]}, "No leg ends 1-1"),
    ],
}


@pytest.mark.parametrize("preset", SCORES)
def test_a_score_is_taken_or_refused_in_the_words_of_its_boxes(rondel, preset):
    terms = ["--set", "main_lengths=7"] if preset == "knockout" else ["--rounds", 1]
    rondel.event(preset, ["Ann Aas", "Bo Ek"], *terms)
    rondel("pair", "e.json")
    with server() as url:
        ann = Phone(url, "Ann")
        for filled, outcome in SCORES[preset]:
            is_taken = ann.post(ann.form("result"), **filled) == 303
            assert is_taken == ("beat" in outcome or "drew" in outcome), filled
            assert outcome in (rondel("inbox", "accept", "e.json", *waiting(rondel)) if is_taken else words(ann.page))
            if is_taken:
                rondel("undo", "e.json", "--yes")


def waiting(rondel):
    return [row["request"] for row in rondel.json("inbox", "show", "e.json")]
