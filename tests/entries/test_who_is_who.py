import pytest

from domain.model.who_is_who import KnownPeople, Particulars, Recognition, WhoIsIt

KNOWN = {
    1: Particulars("Per Hansen", born="1960", club="Oslo"),
    2: Particulars("Ada Lind", member="k2", fide_id="1700001", club="Oslo"),
    3: Particulars("Bo Ek", national_id="77", federation="NOR"),
    4: Particulars("Jan Olsen", club="Oslo"),
    5: Particulars("Jan Olsen", club="Bergen"),
}
NEW = Recognition()


@pytest.mark.parametrize(
    ("arrival", "expected"),
    [
        (Particulars("Ada Berg", member="k2"), Recognition(2)),
        (Particulars("Ada Berg", fide_id="1700001", club="Molde"), Recognition(2)),
        (Particulars("Bo Eek", national_id="77"), Recognition(3)),
        (Particulars("Cy Dahl", national_id="77", federation="SWE"), NEW),
        (Particulars("HANSEN, Per"), Recognition(1)),
        (Particulars("Per Hansen", born="1960-05-17", club="oslo"), Recognition(1)),
        (Particulars("Per Hansen", born="1999"), NEW),
        (Particulars("Ada Lind", fide_id="1700002"), NEW),
        (Particulars("Ada Lind", member="k9"), NEW),
        (Particulars("Bo Ek", national_id="78"), NEW),
        (Particulars("Per Hansen", club="Bergen"), Recognition(perhaps=(1,))),
        (Particulars("Jan Olsen"), Recognition(perhaps=(4, 5))),
        (Particulars("Jan Olsen", club="Molde"), Recognition(perhaps=(4, 5))),
        (Particulars("Jan Olsen", club="Bergen"), Recognition(5)),
    ],
)
def test_a_person_is_known_by_membership_then_by_an_id_then_by_a_name_that_nothing_contradicts(arrival, expected):
    assert KnownPeople("member", KNOWN.items()).recognise(arrival) == expected


def test_a_doubt_names_those_who_fit_and_only_an_answer_settles_it():
    known, arrival = KnownPeople("member", KNOWN.items()), Particulars("Per Hansen", club="Bergen")
    with pytest.raises(WhoIsIt) as doubt:
        known.identify(arrival, [])
    expected = "Per Hansen (Bergen) could be the member Per Hansen #1 (Oslo, born 1960) or another person."
    assert str(doubt.value) == expected
    assert [known.identify(arrival, [answer]) for answer in doubt.value.options] == [1, None]
