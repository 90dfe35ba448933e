"""The fixed dialogue. In the sample, <<text>> is what the user types."""

import re
from pathlib import Path

import pytest

SAMPLE = Path(__file__).with_name("classic-dialogue.txt").read_text(encoding="utf-8")
TYPED = re.findall("<<(.*)>>", SAMPLE)
FIRST_WINS_BOTH_TOSSES = 4


def test_the_sample_character_for_character(run, home):
    result = run("classic", "--seed", FIRST_WINS_BOTH_TOSSES, typed="|".join(TYPED))
    assert result == (0, re.sub("<<.*>>\n", "", SAMPLE), "")
    assert not home.exists()


def test_input_may_end_anywhere(run):
    for count in range(len(TYPED)):
        code, out, err = run(
            "classic", "--seed", FIRST_WINS_BOTH_TOSSES, typed="|".join(TYPED[:count])
        )
        assert (code, err) == (0, "")
        assert re.sub("<<.*>>\n", "", SAMPLE).startswith(out)


@pytest.mark.parametrize("name", ["Zoë", "Zoe\u0308", "राहुल", "李", "  Ann "])
def test_names_in_any_script(run, name):
    assert run("classic", typed=name).out.endswith("second Player's name--> ")


@pytest.mark.parametrize("name", [" ", "Mary Ann", "R2", "\u0308", "a" * 41, "a" * 5000], ids=len)
def test_other_names_repeat_the_prompt_silently(run, name):
    prompt = "Enter the first Player's name--> "
    assert run("classic", typed=name).out == f"Let's play tic tac toe\n{prompt}{prompt}"


@pytest.mark.parametrize("names", ["Zoë|ZOE\u0308", "Strauß|STRAUSS"])
def test_case_and_unicode_form_make_no_new_name(run, names):
    assert "You cannot play against yourself" in run("classic", typed=names).out


def test_bad_numbers_and_a_taken_square(run):
    out = run("classic", "--seed", FIRST_WINS_BOTH_TOSSES, typed="A|B||1|1|1|²||4|1").out
    assert out.endswith(
        "B enter the row--> B enter the column--> enter a valid column number "
        "enter a valid column number B enter the column--> "
        "That position is taken, try again\nB enter the row--> "
    )


def test_the_coin_is_fair_and_its_winner_plays_x(run):
    outs = [run("classic", "--seed", seed, typed="A|B|").out for seed in range(100)]
    starters = [
        re.search(r"player (\w) will start.*\n\1, you will be 'x'", o, re.S)[1] for o in outs
    ]
    assert 35 < starters.count("A") < 65
