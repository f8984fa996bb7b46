import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeapp.core.errors import RuleError
from lifeapp.rules import NAMED_RULES, describe, name_of, parse_rule
from lifeapp.rules.aliases import SPELLINGS


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        *((life, "B3/S23") for life in ["23/3", "b3s23", "S23/B3", "B3/23", "B3_S23", "32/3"]),
        *((life, "B3/S23") for life in [" B3 / S23\n", "B3 S23", "LIFE", "Conway’s Life"]),
        *((name, "B3678/S34678") for name in ["Day & Night", "day and night", "DayAndNight"]),
        ("high life", "B36/S23"),
        ("23/36", "B36/S23"),
        ("/2", "B2/S"),
        ("B2/S", "B2/S"),
        ("2×2", "B36/S125"),
        ("3-4 Life", "B34/S34"),
        ("B/S012345678", "B/S012345678"),
        *((text, "345/2/4") for text in ["B2/S345/4", "B2/S345/C4", "g4b2s345", "star wars"]),
        *((text, "B456/S34L") for text in ["b456s34l", "34/456L", "R1,C2,S3-4,B4-6,NL"]),
        ("B3_S23-a4ei6", "B3/S23-a4ei6"),
        ("B3/S2cekain3", "B3/S23"),
        *((text, "B2o/S2m34H") for text in ["b2os2m34h", "2m34/2-mpH", "B2o/S2m3omp4H"]),
        ("B2mo/S3pm4oH", "B2-p/S3-o4oH"),
        ("B2omp/S34H", "B2/S34H"),
        ("B2o/S2m34/C4H", "2m34/2o/4H"),
        ("23/3/2", "B3/S23"),
        ("Life:k40*,20", "B3/S23:K40*,20"),
        ("b4ZX/s3l", "B4xz/S3L"),
        ("MAPAAD//w==", "MAPAAD//w"),
        ("rule 54", "W54"),
        ("3d7,5,6/6", "3D5..7/6"),
        ("3D4..5/5V:T30", "3D4,5/5F:T30,30,30"),
    ],
)
def test_spellings(text, spelling):
    assert str(parse_rule(text)) == spelling


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B3/S239", "digit 9"),
        ("23", "both its birth and its survival"),
        ("B3/S2x3", "“x”"),
        ("B3/S2,3", "“,”"),
        ("HighLive", "nearest name is HighLife"),
        ("Asimilation", "nearest name is Assimilation"),
        ("MyCircuit", "unknown.*no MyCircuit.rule in"),
        ("B2/S347H", "digit 7.*6 neighbours"),
        ("B5/S1V", "digit 5.*4 neighbours"),
        ("B4x/S34LV", "count 10.*9 neighbours"),
        ("B2a/S34H", "“a” after 2.*mop"),
        ("B1o/S34H", "“o” after 1.*no letter"),
        ("B2o/S34", "“o” after 2.*aceikn"),
        ("B2a/S3V", "eight neighbours"),
        ("B2z/S3", "“z” after 2.*aceikn"),
        ("MAPAAD", "86, 22 or 6"),
        ("23/03/4", "birth on 0"),
        ("23/3/257", "2 to 256 states"),
        ("34/45/3L", "only on squares and hexagons"),
        ("W256", "W0 to W255"),
        ("W45:T20,20", "ring"),
        ("3D4/0,5", "birth on 0"),
        ("3D7..5/6", "rising range"),
        ("3D4/7F", "6 neighbours"),
        ("3D4/5:P30", "wrapping cube"),
        ("BusyBoxes", "does not run"),
        ("B3/S23:Q30", "P, T, K, C or S"),
        ("B3/S23:T30*,20", "stray"),
        ("B3/S23:T30+1,20+1", "only one pair"),
        ("B3/S23:K30*,20+1", "twisted side"),
        ("B3/S23:C0,20", "endless"),
        ("B3/S23:S30,20", "sphere"),
        ("B3/S23:P3+1,3", "shift"),
        ("B3/S23:T3,3,3", "flat"),
        ("B3/S23:T9999999999", "at most 2,000,000,000"),
        ("B456/S34L:T31,20", "even sizes"),
        ("B456/S34L:S30", "plane"),
        ("StarWarsHistory", "two states before “History”"),
    ],
)
def test_a_refusal_names_the_rule_and_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        parse_rule(text)
    assert text in str(refusal.value)


@pytest.mark.parametrize(("text", "cause"), [(" ", "empty"), ("1" * 10**6, "longer")], ids=len)
def test_nothing_and_far_too_much(text, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(text)


SPLINTERS = [*"BS/01239HVLx-ak:TKPC*+,Wg", "30", "LE", "..", "3D", "MAP", "AAD//w", "B3/S23"]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(SPLINTERS)).map("".join))
def test_any_text_is_a_rule_that_reads_back_or_a_one_line_refusal(text):
    try:
        rule = parse_rule(text)
    except RuleError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert parse_rule(str(rule)) == rule


def test_named_rules_have_their_published_digits():
    names = {
        "5678/35678": "Diamoeba",
        "/2": "Seeds",
        "/234": "Serviettes",
        "12345/3": "Maze",
        "125/36": "2x2",
        "1357/1357": "Replicator",
        "1358/357": "Amoeba",
        "23/3": "Life",
        "23/36": "HighLife",
        "235678/3678": "Stains",
        "235678/378": "Coagulations",
        "238/357": "Pseudo Life",
        "245/368": "Move",
        "34/34": "34 Life",
        "34678/3678": "Day & Night",
        "45678/3": "Coral",
        "5/345": "Long Life",
        "5/346": "Long Life 346",
        "/3": "B3/S",
        "245/3": "B3/S245",
        "245/36": "B36/S245",
        "4567/35678": "B35678/S4567",
        "456/35678": "B35678/S456",
        "B2-a/S12": "Just Friends",
        "/2/3": "Brian's Brain",
        "345/2/4": "Star Wars",
        "W110": "Rule 110",
        "3D4,5/5": "Life 4555",
    }
    assert {(named.rule, named.name) for named in NAMED_RULES} >= {
        (parse_rule(digits), name) for digits, name in names.items()
    }
    assert [name_of(parse_rule(name)) for name in names.values()] == list(names.values())
    assert name_of(parse_rule("B37/S14")) is None


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Fredkin", "B1357/S02468"),
        ("Fredkin2", "B13/S024V"),
        ("LongLife", "B345/S5"),
        ("Conway--", "B3/S2-ei3"),
        ("Conway++", "B3/S234c"),
        ("Conway", "B3/S23"),
        ("HexLife", "B3o/S234-o6H"),
        ("Hex Life:T20", "B2o3m56/S2-p4oH:T20,20"),
        ("Hexagonal Life", "B2/S34H"),
        ("LeapLife", "B2n3/S23-q"),
        ("Life without Death", "B3/S012345678"),
        ("Vote 4/5", "B4678/S35678"),
        ("ebb&flow", "012478/36/18"),
        ("Bugs", "B3567/S15678"),
        ("Majority", "B45678/S5678"),
        ("Rule 1246", "B456/S12L"),
        ("PedestrianLifeHistory", "B38/S23History"),
    ],
)
def test_a_name_means_what_golly_and_lifeviewer_mean(name, spelling):
    assert str(parse_rule(name)) == spelling


def test_no_name_hides_another():
    meant = {name: parse_rule(spelling) for name, spelling in SPELLINGS.items()}
    assert not meant.keys() & {named.name for named in NAMED_RULES}
    meant |= {named.name: named.rule for named in NAMED_RULES}
    assert {name: parse_rule(name) for name in meant} == meant


def test_remarks():
    assert describe(parse_rule("Seeds")).startswith("Exploding")
    assert "without end" in describe(parse_rule("B1/S"))
    assert "without end" in describe(parse_rule("Replicator"))
    assert describe(parse_rule("B37/S14")) == ""


def test_the_list_of_names_has_each_rule_as_it_is_written():
    assert [named.spelling for named in NAMED_RULES] == [str(named.rule) for named in NAMED_RULES]
