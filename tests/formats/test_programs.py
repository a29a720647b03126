import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.formats.programs import DEEPEST, read_program
from sandbox.kernels.robot.programs import NAMES, notation
from tests.support.programs import programs


@given(programs)
def test_a_program_reads_back_as_it_was_written(program):
    assert read_program(notation(program)) == program


def test_case_and_layout_do_not_matter():
    assert (
        notation(read_program(" ( if(Not N)\r\n\tEAST\u00a0west )\n")) == "(IF (NOT n) east west)"
    )


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("(IF n eats west)", "character 7: There is no word 'eats'. Did you mean east?", "▶eats"),
        ("(IF n east)", "is 1 short", "(▶IF"),
        ("(AND n e s)", "a ) is expected here", "e ▶s"),
        ("(IF (NOT n) east west", "never closed", "▶(IF"),
        ("(NOT n))", "has no matching (", "n)▶)"),
        ("(NOT n) east", "after the end", "▶east"),
        ("IF n east west", "IF needs a (", "▶IF"),
        ("(IF n (east) west)", "After ( comes", "▶(east"),
        ("(IF n\n  east\n  wset)", "line 3, character 3", "▶wset"),
        ("(NOT " * (DEEPEST + 1) + "n", f"only {DEEPEST} deep", "▶(NOT n"),
        (" ", "empty", ""),
        ("n " * 3000, "limit of 4,000 characters", ""),
    ],
)
def test_a_slip_is_pointed_at(text, cause, place):
    with pytest.raises(InputError) as error:
        read_program(text)
    assert cause in str(error.value) and place in str(error.value)


def test_a_program_of_too_many_nodes_is_refused():
    text = "n"
    for _ in range(6):
        text = f"(IF {text} {text} {text})"
    with pytest.raises(InputError, match="1,093 nodes"):
        read_program(text)


@given(
    programs, st.integers(0, 200), st.integers(0, 5), st.text() | st.sampled_from([*NAMES, *"()"])
)
def test_any_damage_gives_a_program_or_a_message(program, at, length, junk):
    text = notation(program)
    at %= len(text)
    try:
        read = read_program(text[:at] + junk + text[at + length :])
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert read_program(notation(read)) == read
