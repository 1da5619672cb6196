import _thread
import dataclasses
import json
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import faxsprite
import pytest
from conftest import HANG, ROOT, command
from faxsprite import Game, Scene, Session


def plain(items: Any) -> Any:
    """As the command's JSON has them."""
    return json.loads(json.dumps([dataclasses.asdict(it) for it in items]))


def test_the_command_has_its_version_and_its_statuses() -> None:
    assert command("--version").split() == ["faxsprite", faxsprite.__version__]
    command("check", "none.basm", status=1)
    command("chekc", status=2)


def test_check_gives_the_diagnostics_of_the_command() -> None:
    Path("hang.basm").write_text(HANG)
    Path("main.basm").write_text('.include "hang.basm"\n')
    told = json.loads(command("check", "--partial", "main.basm", "--format", "json", status=1))
    (its,), (ours,) = told["diagnostics"], faxsprite.check("main.basm")
    assert ours.place and (ours.is_error, ours.code) == (True, its["code"])
    assert dataclasses.asdict(ours.place).items() <= its.items()
    with pytest.raises(faxsprite.ScriptError, match="hang.basm:3") as error:
        faxsprite.build("main.basm", game=Game.starter())
    assert error.value.diagnostics == (ours,)


def test_build_gives_the_files_of_the_command(rom: str) -> None:
    game = faxsprite.build("scenes/brass/game.basm", game=rom).game
    for name, ours in ("a.nes", game.to_rom()), ("a.ips", game.to_ips()), ("a.bps", game.to_bps()):
        command("build", "--partial", "scenes/brass/game.basm", "--rom", rom, "-o", name)
        assert Path(name).read_bytes() == ours
    assert Game(Path(rom).read_bytes(), "a.bps").to_rom() == game.to_rom()
    assert Scene(rom, "0:8", patches="a.ips").game.to_rom() == game.to_rom()


def test_sweep_gives_the_findings_of_the_command() -> None:
    report = faxsprite.sweep(Game.starter(), screens="glade", starts=2)
    line = ["sweep", "--starter", "--screen", "glade", "--starts", "2"]
    assert report.findings
    assert plain(report.findings) == json.loads(command(*line, "--format", "json"))["findings"]
    assert f"{report}\n" == command(*line)
    assert "<html" in report.html()
    with pytest.raises(OverflowError, match="`starts` cannot be -1"):
        faxsprite.sweep(Game.starter(), starts=-1)


def test_lag_is_that_of_the_command(rom: str) -> None:
    crowd = "\n".join(f".place 0:8 monodron x={x} y=96" for x in range(16, 80, 16))
    Path("crowd.nes").write_bytes(faxsprite.build(text=crowd, game=rom).game.to_rom())
    report = faxsprite.sweep_lag("crowd.nes", screens="0:8", frames=60, baseline=rom)
    line = ["--rom", "crowd.nes", "--screen", "0:8", "--frames", "60", "--baseline", rom]
    assert report.lagging[0].lags > 0
    assert report.text == command("sweep", "--lag", *line)


def test_balance_gives_the_results_of_the_command() -> None:
    scene = Scene.load("scenes/boss.toml")
    report = faxsprite.balance(scene, gear="giant-blade", tries=2, baseline=Game.starter())
    line = ["scenes/boss.toml", "--gear", "giant-blade", "--tries", "2", "--format", "json"]
    assert plain(report.results) == json.loads(command("balance", *line))["results"]
    assert report.baseline and report.baseline != report.results


def test_search_gives_the_way_of_the_command() -> None:
    scene = Scene(Game.starter(), "arena")
    way = faxsprite.search(scene, reach=(200, 144), width=8).way
    line = ["--starter", "--screen", "arena", "--reach", "200,144", "--width", "8"]
    assert way and f"  {way.buttons}\n" in command("search", *line)
    Path("way.toml").write_text(str(way.scene))
    command("test", "way.toml")
    with pytest.raises(TypeError, match="one goal"):
        faxsprite.search(scene, kill="slime", leave="left")


def test_route_gives_the_plan_of_the_command() -> None:
    report = faxsprite.route(Game.starter(), plan=True)
    told = json.loads(command("route", "--starter", "--plan", "--format", "json"))
    assert (report.verdict, plain(report.steps), report.scene) == ("planned", told["steps"], None)


def test_a_route_goes_on_from_a_movie_and_makes_one(rom: str) -> None:
    Path("start.fm2").write_bytes(
        Scene(rom, movie=ROOT / "movies/whole-game.zip", frames=900).to_fm2()
    )
    report = faxsprite.route(rom, movie="start.fm2", time=1)
    assert report.scene and report.verdict == "undecided"
    Path("part.fm2").write_bytes(report.scene.to_fm2())
    assert Scene(rom, movie="part.fm2").frames == report.frames


@pytest.mark.parametrize(
    "work",
    [
        lambda game: Session(game, "arena").step(frames=4_000_000_000),
        lambda game: faxsprite.sweep(game, starts=64, frames=2000),
        lambda game: faxsprite.search(Scene(game, "arena"), reach=(200, 0), width=10**6, time=1e4),
        lambda game: faxsprite.balance(Scene(game, "roost"), gear=["dagger"] * 4, tries=10_000),
        lambda game: faxsprite.route(game, time=10_000),
    ],
    ids=["step", "sweep", "search", "balance", "route"],
)
def test_another_thread_runs_during_long_work_and_ctrl_c_ends_it(
    work: Callable[[Game], object],
) -> None:
    game = Game.starter()
    # A process that was started in the background ignores the signal, and would never stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        work(game)
    # The work is not only left behind: it comes to rest.
    used = 0.0
    while used < (used := round(time.process_time(), 2)):
        time.sleep(0.3)
