BLINKER = "3o!"


def colour(user, x, y):
    canvas = user.canvas
    return canvas.grab().toImage().pixelColor(canvas.point_of(x, y)).name()


def test_births_and_deaths_are_true_after_a_step_back_too(user):
    palette = user.context.theme.palette
    user.load(BLINKER)
    user.press("C", "C")
    for keys in (["Space"], ["Space", "B"]):
        user.press(*keys)
        assert user.pattern().generation == 1
        assert colour(user, 1, -1) == palette.accent
        assert colour(user, 1, 0) == palette.live
        assert colour(user, 0, -1) == palette.background
        assert colour(user, 0, 0) not in (palette.background, palette.live, palette.accent)


def test_explain_marks_the_cells_about_to_change(user):
    palette = user.context.theme.palette
    user.load(BLINKER)
    user.press("E")
    user.wait(lambda: user.frame.next_step is not None)
    assert colour(user, 1, -1) == colour(user, 1, 1) == palette.accent
    assert colour(user, 0, 0) == colour(user, 2, 0) == palette.warning
    assert colour(user, 1, 0) == palette.live
