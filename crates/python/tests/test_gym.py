import copy
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import HANG
from faxsprite import Buttons, Game, GameWarning, Scene, Session, build
from faxsprite.gym import ACTIONS, STATE_FIELDS, FaxanaduEnv
from gymnasium.utils.env_checker import check_env

ID = "faxsprite/Faxanadu-v0"
DAGGER = {"weapon": "dagger"}


@pytest.mark.parametrize("obs_type", ["state", "ram", "pixels"])
def test_gymnasium_accepts_it(obs_type: str) -> None:
    check_env(gymnasium.make(ID, obs_type=obs_type).unwrapped)


def test_gymnasium_accepts_it_on_every_engine(rom: str) -> None:
    for engine in ("native", "6502", "console"):
        check_env(gymnasium.make(ID, rom=Game(rom), screen="0:8", engine=engine).unwrapped)


@pytest.mark.parametrize("obs_type", ["state", "ram", "pixels"])
def test_the_native_vector_gives_what_gymnasiums_own_does(obs_type: str) -> None:
    arguments: dict[str, Any] = dict(screen="roost", hero={"health": 1}, obs_type=obs_type)
    arguments |= dict(frameskip=30, max_episode_steps=4)
    ours = gymnasium.make_vec(ID, 3, **arguments)
    plain = gymnasium.make_vec(ID, 3, vectorization_mode="sync", **arguments)
    assert type(ours).__name__ == "FaxanaduVectorEnv"
    np.testing.assert_equal(ours.reset(seed=5), plain.reset(seed=5))
    ours.action_space.seed(1)
    ends = np.zeros(2)
    for number in range(60):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        np.testing.assert_equal(step, plain.step(actions))
        ends += step[2].sum(), step[3].sum()
        if number == 30:
            mask = np.array([True, False, True])
            resets = [it.reset(options={"reset_mask": mask}) for it in (ours, plain)]
            np.testing.assert_equal(resets[0], resets[1])
    assert ends.all()


@pytest.mark.parametrize("weapon", ["dagger", "dragon-slayer"])
def test_a_monster_is_worth_its_health_once_whatever_the_weapon(weapon: str) -> None:
    env = FaxanaduEnv(
        screen="arena", sprites="slime@120,160", hero={"weapon": weapon, "ointment": 99}
    )
    env.reset(seed=1)
    worth, swing = env.session.sprites[0].health + 1, ACTIONS.index(Buttons.B)
    assert sum(env.step(swing * (frame % 20 < 2))[1] for frame in range(600)) == worth


def test_the_hero_loses_no_more_than_he_has() -> None:
    env = FaxanaduEnv(screen="roost", hero={"health": 5}, actions=[Buttons.RIGHT], frameskip=600)
    env.reset(seed=1)
    assert env.step(0)[1:] == (-5, True, False, {})


def test_a_fault_is_told_and_a_random_position_is_kept() -> None:
    with pytest.warns(GameWarning):
        game = build(text=HANG, game=Game.starter(), allow_hazards=True).game
    for mode in ("vector_entry_point", "sync"):
        envs = gymnasium.make_vec(ID, 2, mode, rom=game, frameskip=60, obs_type="ram", random=7)
        np.testing.assert_equal(envs.reset()[0], [Session(game, random=7, hero=DAGGER).ram] * 2)
        _, _, terminated, _, infos = envs.step([0, 0])
        assert terminated.all() and infos["fault"].all() and infos["_fault"].all()


def test_the_state_is_that_of_the_session() -> None:
    env = FaxanaduEnv(screen="arena", sprites="beetle@120,160")
    hero, beetle = env.session.hero, env.session.sprites[0]
    state = dict(zip(STATE_FIELDS, env.reset()[0].tolist(), strict=True))
    assert (state["hero.x"], state["hero.y"], hero.weapon) == (hero.x, hero.y, "dagger")
    assert (state["sprite7.id"], state["sprite7.x"], state["sprite6.present"]) == (
        beetle.id,
        120,
        0,
    )
    assert [state[f"block[0,{row}]"] for row in range(4)] == [0, 0, 1, 1]


def test_a_copy_plays_on_by_itself() -> None:
    env = gymnasium.make(ID, obs_type="ram")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    np.testing.assert_equal([env.step(2) for _ in range(9)], [twin.step(2) for _ in range(9)])


def test_a_scene_is_the_start() -> None:
    for scene in ("scenes/boss.toml", Scene.load("scenes/boss.toml")):
        env = gymnasium.make(ID, scene=scene).unwrapped
        assert isinstance(env, FaxanaduEnv) and env.session.hero.weapon == "long-sword"
        with pytest.raises(TypeError, match="leave out screen"):
            gymnasium.make(ID, scene=scene, screen="arena")


def test_a_bad_action_is_refused_before_any_game_moves() -> None:
    envs, twin = (gymnasium.make_vec(ID, 2, obs_type="ram") for _ in range(2))
    envs.reset(seed=1), twin.reset(seed=1)
    for actions in ([0, len(ACTIONS)], [0, -1], [0], [0.5, 1.0]):
        with pytest.raises((ValueError, TypeError)):
            envs.step(actions)
    np.testing.assert_equal(envs.step([1, 2]), twin.step([1, 2]))
