"""Records and pastes: what is written reads back the same, and what is bad names its cause."""

from random import Random
from xml.etree import ElementTree

import pytest
from sgfmill import sgf

from noughts import Mark, NoughtsError, Position, PositionError, Rules
from noughts.play.formats import files
from noughts.play.formats.files import Format
from noughts.play.formats.study import Study
from noughts.rules.record import Record, Seats
from tests.conftest import two_people

FIVE = Record.begin(Position(Rules(15, 15)))
SIX = "b8 a1 c8 c1 d8 e1 f8 g1 g8 i1 e8"


def random_game(rng, record):
    for _ in range(rng.randrange(12)):
        record = record.play(rng.choice(record.position.moves)) if record.to_move else record
    return record


def read(text, shown=FIVE):
    return files.read_anything(text.encode() if isinstance(text, str) else text, shown)


def psq(moves, *rest):
    lines = [f"{ord(move[0]) - 96},{move[1:]},0" for move in moves.split()]
    return "\r\n".join(["Piskvorky 15x15, 8:8, 0", *lines, *rest])


@pytest.mark.parametrize("rules", [Rules(), Rules(7, 4, 3), Rules(15, 15), Rules(20, 20)], ids=str)
@pytest.mark.parametrize("first", Mark)
def test_what_is_written_reads_back_the_same(rules, first):
    rng, blank = Random(0), Record.begin(Position(rules))
    for _ in range(20):
        game = random_game(rng, Record.begin(Position(rules, first)))
        set_up = random_game(rng, Record.begin(game.after(3).position))
        assert read(files.written(Format.PSQ, Study(game), game, game.position)).game == game
        for record in game, set_up:
            assert read(files.written(Format.SGF, Study(record), record, None)) == Study(record)
            assert read(files.as_text(record) or str(record.start), blank).game == record


def test_sgfmill_reads_the_moves_the_branches_and_names_that_stay_text():
    seats = Seats("A];B[aa]\\", opponent_name="李 (O")
    game = FIVE._replace(seats=seats).play("h8", "i9", "a15")._replace(resigned=Mark.O)
    study = Study(game, (("h8", "i9", "o1"), ("h8", "b2", "c3")))
    text = files.written(Format.SGF, study, game, game.position)
    theirs = sgf.Sgf_game.from_bytes(text.encode())
    moves = [node.get_move() for node in theirs.get_main_sequence()[1:]]
    assert moves == [("b", (7, 7)), ("w", (6, 8)), ("b", (0, 0))]  # its rows count from the bottom
    assert (theirs.get_player_name("b"), theirs.get_winner()) == (seats.name, "b")
    assert read(text) == study


@pytest.mark.parametrize("kind", ["GM[1]", "GM[5]", ""])
def test_an_sgf_that_is_not_marked_as_gomoku_is_read_with_a_warning(run, tmp_path, kind):
    (path := tmp_path / "a.SGF").write_bytes(
        f"\ufeff\r\n(;FF[4]{kind}SZ[15]\r\n;B[hh](;W[ii])(;W[aa]))".encode()
    )
    result = run("review", path, "--time", 0.01, "--json")
    assert [step["cell"] for step in result.json] == ["h8", "i9"]
    assert "GM[4]" in result.err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (psq("b8 a1 c8", "one.exe", "two.exe", "0,Standard1"), "exactly five"),
        (psq("b8 a1", "-1", "1,Renju"), "renju"),
        (psq("b8 a1", "2,Caro"), "Caro"),
        (psq(f"{SIX} k1"), "exactly five"),
        (psq("b8 a1", "3;8,0", "4,4,0"), "Line 4: '3;8,0'"),
        (psq("b8 a1", "3,B,0"), "Line 4"),
        (psq("b8 b8"), "Move 2: Square b8 is taken"),
        (psq("b8").encode("utf-16"), "not UTF-8"),
        (psq("b8").encode("utf-16-le"), "not UTF-8"),
        ("(;GM[4]SZ[15]RU[Renju];B[hh])", "renju"),
        ("(;GM[4]SZ[15]RU[1];B[hh])", "exactly five"),
        ("(;GM[4]SZ[15]RU[4];B[hh])", "renju"),
        ("(;GM[4]SZ[15]RU[Pente];B[hh])", "Pente"),
        ("(;GM[4]SZ[15]RU[six in a row];B[hh])", "does not know"),
        (psq("b8 a1", "3,8O,0"), "Line 4"),
        ("(;GM[2];B[hh])", "another game"),
        ("(;GM[4]SZ[15];B[hh];B[ii])", "Move 2: it is O's turn"),
        ("(;GM[4]SZ[15];B[])", "pass"),
        ("(;GM[4]SZ[99])", "3 to 20"),
        ("(;GM[4]SZ[15]AB[aa][bb][cc])", "take turns"),
        ("(;GM[4]SZ[15];B[hh]", "damaged"),
        ("(;GM[4]SZ[15]" + "(;B[hh])" * 52 + ")", "at most 50 branches"),
        ("(" + ";" * 30_000 + ")", "25,000 nodes"),
        ("(;" * 20_000 + "B[zz]" + ")" * 20_000, "off the board"),
        (b" " * 1_000_001, "1,000,000 bytes"),
        ("15\n15\n2\n7 7\n8 8\n", ".psq, and SGF"),
        (bytes(range(256)), ".psq, and SGF"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_record_is_refused_with_its_cause(run, tmp_path, data, cause):
    (path := tmp_path / "game.rec").write_bytes(data.encode() if isinstance(data, str) else data)
    code, out, err = run("review", path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert "proven" not in err


def test_a_freestyle_league_and_a_six_that_ends_the_game_are_read():
    assert read(psq(SIX, "caro.exe", "standard.exe", "1,Freestyle15")).game.result == "x"


@pytest.mark.parametrize(
    "text",
    [
        "5 2 1",
        "b2b1a1 1-0",
        "1. B2 B1 2. A1 *",
        "X O .\r\n. X .\r\n. . .",
        " xo./.x./... o ",
        "xo..x....",
    ],
)
def test_a_paste_in_any_notation(text):
    assert read(text, Record.begin(Position())).game.position == Position.parse("xo./.x./...")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("xxx/.../...", "Impossible"), ("h8 h8", "Move 2"), ("p1", "off the board"), (" ", "paste")],
)
def test_a_bad_paste_names_its_cause(text, cause):
    with pytest.raises(NoughtsError, match=cause):
        read(text, FIVE.play("h8"))


def test_openings_as_gomocups_managers_write_them(run, tmp_path):
    (path := tmp_path / "openings.txt").write_text("0,0, 1,0, 2,2\n-1,-7\n8,8\n")
    games = run("match", "easy", "easy", "--board", "15x15", "--openings", path, "--list", "--json")
    starts = [game["moves"] for game in games.json[:6:2]]
    assert (starts[0][:3], starts[1][0], starts[2][0]) == (["h8", "i8", "j10"], "g1", "h8")


def test_a_mix_up_of_moves_and_a_position_names_the_cure(run):
    assert "--moves" in run("analyse", "h8i9h7").err
    with pytest.raises(PositionError, match=r"Position\.parse"):
        Position("x../.../...")


def test_export_writes_by_the_ending(run, tmp_path):
    run(*two_people("--name", "<b>&]"), typed="1|4|2|5|3")
    for name in "a.psq", "a.SGF":
        assert run("export", 1, tmp_path / name) == (0, "", "")
        assert run("review", tmp_path / name, "--json").json == run("review", "--json").json
    run("export", 1, tmp_path / "a.svg")
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//*[@class='x']")) == 3
    for number, name, cause in (
        (1, "a.txt", ".svg"),
        (2, "b.sgf", "no game"),
        (1, "no/a.sgf", "write"),
    ):
        code, _, err = run("export", number, tmp_path / name)
        assert (code, cause in err) == (2, True)


@pytest.mark.parametrize("start", [("--moves", "1 4 2 5"), ("--position", "xx./oo./...")])
def test_a_game_is_played_on_from_a_flag_and_left_out_of_the_record(run, start):
    out = run("--name", "Ann", "--mark", "x", "--vs", "expert", *start, typed="3|n").out
    assert "Ann wins!\nWins: 0" in out
    (game,) = run("history", "--json").json
    assert (game["retry"], game["moves"][-1]) == (True, "c1")
    assert game["start"] == ("xx./oo./... x 3" if "--position" in start else None)
    assert run("--position", "xxx/oo./...").code == run(*start, "--resume").code == 2


@pytest.mark.parametrize("resigned", [None, Mark.O])
def test_a_what_if_after_the_last_move_is_not_read_back_as_played(resigned):
    game = FIVE.play("h8", "i9", "h7")._replace(resigned=resigned)
    study = Study(game, (("h8", "i9", "h7", "a1", "b2"),))
    assert read(files.written(Format.SGF, study, game, game.position)) == study


@pytest.mark.parametrize(
    "text",
    [
        "h8-i9-h7",
        "h8; i9; h7",
        "1) h8 i9 2) h7",
        "h8\N{NO-BREAK SPACE}i9\N{NO-BREAK SPACE}h7",
        "Board 15x15\r\nh8 i9 h7",
        "Piskvorky 15x15, 11:11, 0\n8\t8\t0\n9\t9\t0\n8\t7\t0",
        "http://192.168.1.7:3333/analysis/15x15-5/x/h8i9h7",
        "https://example.org/play/index.html#/analysis/15x15-5/x/h8i9h7?at=3",
        "(;GM[4]SZ[15]RU[0];B[hh];W[ii];B[hg])",
    ],
)
def test_moves_as_other_programs_and_people_write_them(text):
    assert (
        read(text, Record.begin(Position())).game.position == FIVE.play("h8", "i9", "h7").position
    )


def test_a_record_from_a_site_that_swaps_colours_is_read_with_a_word_on_its_rule():
    study = read('[Black "a"]\n[White "b"]\n\n1. h8 i9 2. h7 white 3. -- h9')
    assert (study.game.moves, "may differ" in study.warning) == (("h8", "i9", "h7", "h9"), True)


def test_what_an_sgf_holds_and_we_do_not_keep_is_named():
    study = read("(;GM[4]SZ[15]DT[2020-01-01]EV[Cup]RE[B+T];B[hh]C[Good])(;GM[4]SZ[15];B[aa])")
    assert (study.game.result, study.game.outcome) == ("x", "X won on time")
    assert [it for it in ("comment", "date", "event", "game") if it not in study.warning] == []
    assert "RE[B+T]" in files.written(Format.SGF, study, study.game, study.game.position)


@pytest.mark.parametrize(
    ("sgf_text", "marks"),
    [("(;GM[4];AB[hh];W[ii])", "h8 i9"), ("(;GM[4]AB[hh:ih]AW[aa])", "h8 a1 i8")],
)
def test_marks_that_an_sgf_sets_up(sgf_text, marks):
    position = read(sgf_text).game.position
    assert [position[cell] for cell in marks.split()] == list("xox")[: len(marks.split())]


def test_a_won_game_of_3x3_is_read_as_that_with_the_other_board_at_hand():
    study = read("a1 a2 b1 b2 c1")
    assert (study.game.result, "3x3" in study.warning) == ("x", True)
    assert study.other == FIVE.play(*study.game.moves)


def test_a_psq_header_names_two_people():
    assert files.written(Format.PSQ, Study(FIVE), FIVE, None).startswith("Piskvorky 15x15, 0:0,")
