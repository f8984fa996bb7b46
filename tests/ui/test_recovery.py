from lifeapp.document import archive
from tests.ui.driver import Driver


def draw_and_step(user):
    user.load("bo$2bo$3o!")
    user.click(user.canvas, user.canvas.point_of(0, -3))
    user.press("Space")
    return user.pattern()


def started(launch, qtbot):
    user = Driver(launch(), qtbot)
    qtbot.wait(1)
    return user


def test_two_copies_each_get_their_work_back(launch, qtbot):
    users = [started(launch, qtbot) for _ in range(2)]
    for user in users:
        draw_and_step(user)
    users[0].press("Space")
    drawn = {user.pattern() for user in users}
    for user in users:
        user.window.close()
    assert len(drawn) == 2
    assert {started(launch, qtbot).pattern() for _ in range(2)} == drawn


def test_work_is_kept_while_the_window_is_open(user, tmp_path):
    drawn = draw_and_step(user)

    def kept():
        return [archive.read(path).present[:2] for path in tmp_path.rglob("*.edited")]

    user.wait(lambda: kept() == [(1, drawn.cells)], timeout=20_000)


def test_the_work_of_a_copy_that_ended_meanwhile_is_in_a_menu(launch, qtbot):
    first, second = started(launch, qtbot), started(launch, qtbot)
    drawn = draw_and_step(first)
    first.window.close()
    [menu] = (row for row in second.context.actions.rows if row.id == "recover")
    [earlier] = menu.choices()
    earlier.run()
    assert second.pattern() == drawn
