import doctest
import json
import subprocess
import sys
from pathlib import Path

import cribbage_assist
from cribbage_assist.cli import main
from tests.vision.scenes import draw_scene

ROOT = Path(__file__).resolve().parent.parent


def test_count(capsys):
    assert main(["count", "5H", "5C", "5S", "JD", "5D"]) == 0
    assert capsys.readouterr().out.startswith("29: Fifteen two")
    assert main(["count", "2H 4H 6H 8H QS", "--crib", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 0
    assert main(["count", "5H", "5C"]) == 1
    assert "five cards" in capsys.readouterr().err


def test_read_goes_on_past_a_bad_photo_and_draws_the_stages(tmp_path, capsys):
    (photo := tmp_path / "hand.jpg").write_bytes(draw_scene("5H JD"))
    assert (
        main(["read", str(tmp_path / "gone.jpg"), str(photo), "--json", "--stages", str(tmp_path / "stages")])
        == 1
    )
    missing, found = json.loads(capsys.readouterr().out)
    assert "error" in missing and {each["card"] for each in found["cards"]} == {"5H", "JD"}
    assert len(list((tmp_path / "stages" / "2-hand").iterdir())) >= 3
    assert main(["read", str(photo)]) == 0
    assert "JD" in capsys.readouterr().out


def test_the_rules_need_no_web_and_the_app_no_opencv():
    code = (
        "import sys, cribbage_assist.game.pegging.points; assert not {'flask', 'sqlite3'} & set(sys.modules);"
        "import app, cribbage_assist.cli; assert not {'cv2', 'numpy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_the_public_names():
    released = {
        "CribbageError",
        "count_hand",
        "parse_cards",
        "rank_discards",
        "score_play",
        "settle_muggins",
        "win_chance",
    }
    assert set(cribbage_assist.__all__) == released


def test_the_examples_in_the_docs_run():
    for page in ("README.md", "docs/interface.md"):
        result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
        assert result.attempted and not result.failed


def test_count_by_ranks_alone(capsys):
    def count(*arguments):
        status = main(["count", *arguments])
        said = capsys.readouterr()
        return said.err if status else said.out

    assert count("4-4-4-3", "3").startswith("12:") and "assumes" not in count("44433")
    assert count("0♦J♥Q♠A♣9♦").startswith("4:")
    assert count("555j5").startswith("28:") and "assumes no nobs. Add --nobs" in count("555j5")
    assert count("555j5", "--nobs").startswith("29:")
    assert count("2468Q", "--flush").startswith("4:") and count("2468Q", "--flush-of-5").startswith("5:")
    assert count("2468Q", "--flush", "--crib").startswith("5:")
    assert "cannot make that flush" in count("44433", "--flush")
    assert "cannot have nobs" in count("2468J", "--nobs")
    counted = json.loads(count("555j5", "--json"))
    assert (counted["hand"], counted["starter"]) == (["5", "5", "5", "J"], "5") and counted["assumption"]


def test_pocket_says_what_it_lacks_and_replaces_nothing_of_anothers(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert main(["pocket", str(tmp_path)]) == 1
    assert "Node was not found" in capsys.readouterr().err
    page = tmp_path / "index.html"
    page.write_text("The club's own page")
    assert main(["pocket", str(tmp_path)]) == 1
    assert "already holds index.html" in capsys.readouterr().err
    assert main(["pocket", str(page)]) == 1
    assert "cannot be written" in capsys.readouterr().err
    assert [each.read_text() for each in tmp_path.iterdir()] == ["The club's own page"]


def test_count_does_not_guess_a_starter_that_changes_the_total(capsys):
    assert main(["count", "5D  JD 5C 5S 5H"]) == 1
    assert "which is the starter" in capsys.readouterr().err
    assert main(["count", "4D  4H 5C 5S 6H"]) == 0
    assert capsys.readouterr().out.startswith("24:")
