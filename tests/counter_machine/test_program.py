import pytest

import lifeapp
from lifeapp.counter_machine.program import MAX_INSTRUCTIONS, parse_program


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The program has no instructions."),
        ("# only this", "The program has no instructions."),
        ("\n# note\nx: jump x", "Line 3: “jump” is not an instruction; use inc, dec or halt."),
        ("x: inc c x", "Line 1: there is no counter “c”; use a or b."),
        ("x: halt\ninc a y", "Line 2: no line has the label “y”."),
        ("x: dec a x y", "Line 1: no line has the label “y”."),
        ("x: dec a x", "Line 1: write “dec COUNTER NEXT IF_ZERO”, not “dec a x”."),
        ("inc", "Line 1: write “inc COUNTER NEXT”, not “inc”."),
        ("halt now", "Line 1: write “halt”, not “halt now”."),
        ("x: halt\r\n\r\nx: halt", "Line 3: the label “x” is already on line 1."),
        ("x:\nhalt", "Line 1: the label “x” has no instruction after it."),
        ("x y: halt", "Line 1: a label is one word of up to 40 characters, not “x y”."),
        ("z" * 99, f"Line 1: “{'z' * 40}…” is not an instruction; use inc, dec or halt."),
        ("halt\n" * (MAX_INSTRUCTIONS + 1), "Line 201: a program has at most 200 instructions."),
    ],
)
def test_a_bad_program_gets_its_line_and_the_cause(text, message):
    with pytest.raises(lifeapp.LifeError) as caught:
        lifeapp.CounterMachine(text)
    assert str(caught.value) == message


def test_spacing_case_comments_and_missing_labels_are_allowed():
    program = parse_program("\ufeffDEC B\tend 2 # why: so\n\n2 :inc a end\nend:Halt")
    assert program == (
        (1, "", "dec", 1, (2, 1)),
        (3, "2", "inc", 0, (2,)),
        (4, "end", "halt", 0, ()),
    )
