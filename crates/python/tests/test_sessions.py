import copy
import json
import pickle
from pathlib import Path

import faxsprite
import numpy as np
import pytest
from conftest import HANG, ROOT, command
from faxsprite import Buttons, Game, Scene, Session


def test_frames_and_events_are_those_of_the_command() -> None:
    command("run", "scenes/showcase.toml", "--trace", "run.jsonl")
    lines = Path("run.jsonl").read_text().splitlines(keepends=True)
    scene = Scene.load("scenes/showcase.toml")
    session, whole = scene.start(), scene.start()
    for line in lines:
        session.step()
        assert session.trace() == line
    whole.play()
    frames = [json.loads(line) for line in lines]
    told = [(it["frame"], e["type"], e.get("damage")) for it in frames for e in it["events"]]
    assert told and [(it.frame, it.kind, it.damage) for it in whole.events] == told
    assert whole.snapshot() == session.snapshot()


def test_a_snapshot_rewinds_and_a_copy_is_its_own() -> None:
    session = Session(Game.starter(), "glade")
    start, twin = session.snapshot(), copy.deepcopy(session)
    session.play("right+a 20, wait 200")
    end = session.snapshot()
    assert (twin.frame, len({start, end, twin.snapshot()})) == (0, 2)
    session.restore(start)
    session.step(Buttons.RIGHT | Buttons.A, 20)
    session.step(frames=200)
    assert session.snapshot() == end


def test_arrays_are_copies() -> None:
    session = Session(Game.starter(), "arena")
    before = session.ram
    with pytest.raises(ValueError, match="read-only"):
        before[0x431] = 7
    session.write_ram(0x431, np.array([7, 9]))
    assert (session.hero.health, before[0x431], session.ram[0x432]) == (7, 80, 9)
    with pytest.raises(IndexError):
        session.write_ram(0x7FF, b"ab")
    assert Session(session.game, ram=session.ram).hero.health == 7
    picture = session.picture()
    assert picture.shape == (240, 256, 3) and picture.dtype == np.uint8
    session.step(Buttons.RIGHT, 30)
    assert (picture != session.picture()).any()


def test_a_refused_change_changes_nothing() -> None:
    session = Session(Game.starter(), "arena")
    session.set_hero(weapon="dagger", carries=["elixir", "pendant"], shield=None)
    with pytest.raises(faxsprite.Error, match="did you mean `long-sword`"):
        session.set_hero(health=1, weapon="long-swrd")
    with pytest.raises(faxsprite.Error, match="below the screen"):
        session.spawn("bat", 30, 250)
    assert (session.hero.weapon, session.hero.health, session.sprites) == ("dagger", 80, ())


def test_a_death_ends_the_steps_and_a_fault_is_raised() -> None:
    session = Session(Game.starter(), "arena", hero={"health": 1})
    session.spawn("beetle", session.hero.x, 160)
    assert not session.step(frames=10**9)
    assert session.events[-1].kind == "hero_died"

    with pytest.warns(faxsprite.GameWarning) as warned:
        game = faxsprite.build(text=HANG, game=Game.starter(), allow_hazards=True).game
    assert warned[0].filename == __file__
    with pytest.raises(faxsprite.Fault, match="<text>:3") as fault:
        Session(game, "glade").play("wait 100")
    assert fault.value.code == "never_yields"


def test_any_text_is_a_value_of_a_scene() -> None:
    text = 'say "é\\"\n\U0001f409\x7f'
    scene = Scene(Game.starter(), description=text, random=np.int64(5), doors=False)
    assert str(Scene.parse(scene.game, str(scene))) == str(scene)
    assert "\U0001f409" in str(scene) and "random = 5" in str(scene)


def test_bad_input_is_an_ordinary_exception() -> None:
    with pytest.raises(FileNotFoundError, match="none.nes"):
        Game("none.nes")
    with pytest.raises(FileNotFoundError, match="none.fm2"):
        Session(Game.starter(), movie="none.fm2")
    with pytest.raises(faxsprite.Error, match="cannot hold 256"):
        Session(Game.starter()).step(256)
    with pytest.raises(faxsprite.RomError, match="boss.basm: cannot load"):
        Game(Path("scenes/boss.basm"))
    with pytest.raises(TypeError):
        Game(None)  # type: ignore[arg-type]
    with pytest.raises(faxsprite.SceneError, match="did you mean `sprites`") as error:
        Session(Game.starter(), sprits="slime@1,1")
    assert pickle.loads(pickle.dumps(error.value)).diagnostics[0].code == "unknown_key"


def test_every_engine_plays(rom: str) -> None:
    game, places = Game(rom), set()
    for engine in ("native", "6502", "console"):
        session = Session(game, "0:8", engine=engine)
        session.play("right 20")
        assert session.engine == engine
        places.add((session.hero.x, session.sprites))
    assert len(places) == 1


def test_a_movie_plays_as_in_the_command(rom: str) -> None:
    movie = ROOT / "movies/whole-game.zip"
    command("run", "--rom", rom, "--movie", str(movie), "--frames", "900", "--trace", "a.jsonl")
    session = Session(rom, movie=movie)
    assert session.activity == "opening"
    session.step(frames=900)
    assert session.trace().rstrip() == Path("a.jsonl").read_text().splitlines()[-1]
