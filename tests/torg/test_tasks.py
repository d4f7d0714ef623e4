import pytest


@pytest.fixture
def task(gm):
    gm("task start Bomb")
    return gm


def test_N2_one_try_a_round(task):
    task("task step kaya dodge 15")
    task.refuses("task step kaya dodge 15", "tried this round")
    task("round\ndrama --steps BC\ntask step kaya dodge 2")
    task.refuses("task step tomas dodge 15", "tried this round")
    task(
        "round\ndrama --steps BC --heroes flurry\ntask step kaya dodge 15\ntask step tomas dodge 15"
    )
    task("expect campaign steps=3")


def test_N2_a_task_may_have_no_time_limit(gm):
    gm("task start Vault --untimed\nround 9\nexpect campaign task=Vault")


def test_N5_the_card_must_show_the_steps(task):
    task("drama --steps b,d")
    task.refuses("task step kaya dodge 15", "step A")
    task.refuses("drama --steps AE", "A to D")
    task("drama --steps ABD")
    task.refuses("task step kaya dodge 15 --steps 3", "step C")
    task("task step kaya dodge 15 --steps 2\nexpect kaya total=11\nexpect campaign steps=2")


@pytest.mark.parametrize(("given", "total"), [("", 12), ("dodge 2", 11), ("dodge 20", 13)])
def test_N5_help(task, given, total):
    task(f"task help tomas {given}")
    task.refuses("task help tomas", "already helped")
    task(f"task step kaya dodge 11\nexpect kaya total={total}")
    task("round\ntask step kaya dodge 11\nexpect kaya total=11")


@pytest.mark.parametrize("attempt", ["task step kaya dodge 2", ""])
@pytest.mark.parametrize(
    ("dilemma", "steps", "total"),
    [("complication", 2, 10), ("setback", 1, 11), ("critical", 0, 11)],
)
def test_N5_a_dilemma_that_is_failed_or_not_tried(task, attempt, dilemma, steps, total):
    task(f"task step kaya dodge 19 --steps 2\nround\ndrama --dilemma {dilemma}\n{attempt}\nround")
    task(f"expect campaign steps={steps}\ntask step kaya dodge 11\nexpect kaya total={total}")


def test_N5_a_possibility_averts_a_dilemma(task):
    task("task step kaya dodge 15\nround\ndrama --dilemma critical\ntask step kaya dodge 5")
    task("possibility kaya 5\nround\nexpect campaign steps=2\ntask back\nexpect campaign steps=1")


def test_N5_the_last_ditch(task):
    task("task step kaya dodge 15\nround")
    task.refuses("task step kaya dodge 19 --last-ditch", "last round")
    task("round 3\ndrama --steps A\ntask step kaya dodge 19 --last-ditch")
    task("expect kaya total=11\nexpect campaign task-result=success")


def test_N6_the_first_through_D_wins(gm):
    gm.refuses("chase start kaya,brute --speed 12", "each of the 2")
    gm("chase start kaya,brute --speed 15,11")
    assert "speed +4 · 2 steps −2 · against 15" in gm("chase step kaya land-vehicles 19 --steps 2")
    assert "Dexterity 7 · speed +2 · against 15" in gm("chase step brute 11")
    assert "distance −4" in gm("attack brute kaya fire --damage 1 2")
    gm.refuses("chase step tomas 15", "not in the chase")
    gm("round\ndrama --dilemma setback\nround")
    assert "Kaya (step B is next) · Brute (step A is next)" in gm("status")
    assert "wins the chase" in gm("chase step kaya 20+20+1 --steps 3")
    gm.refuses("chase end", "No chase")


def test_N5_help_in_French(gm):
    assert "helps: +1" in gm("task start Bomb\ntâche aide tomas")


def test_N6_a_Drama_card_spares_the_threats_outside_a_chase(gm):
    gm("chase start kaya,brute\ndrama --villains fatigued")
    gm("expect brute shock=2\nexpect mook shock=0")
