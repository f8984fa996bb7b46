import pytest


def find(user, text):
    user.press("Ctrl+Shift+P")
    user.type(text)


def test_words_of_the_name_and_the_menu_find_a_command_in_any_order(user):
    find(user, "light theme")
    user.press("Return")
    assert user.context.theme.choice == "light" and not user.shows("Commands")


def test_the_arrows_and_the_mouse_choose_among_the_matches(user):
    find(user, "zoom")
    zoom = user.canvas.camera.zoom
    user.press("Down", "Return")
    assert user.canvas.camera.zoom > zoom
    find(user, "random soup")
    commands = user.find("Commands")
    user.click(commands.viewport(), commands.visualItemRect(commands.item(0)).center())
    assert user.pattern().name == "Random soup"


@pytest.mark.parametrize(("text", "said"), [("cut", "nothing to work on"), ("([", "No command")])
def test_what_cannot_be_run_is_explained(user, text, said):
    find(user, text)
    if (commands := user.find("Commands")).count():
        commands.setCurrentRow([each.name for each in commands.listed].index("Cut"))
    user.press("Return")
    assert said in user.find("command-message").text()
    user.press("Esc")
    assert not user.shows("Commands")


def test_every_row_of_the_menus_is_listed(user):
    find(user, "")
    listed = {command.row.id for command in user.find("Commands").listed}
    rows = {row.id for row in user.context.actions.rows if row.menu and not row.choices}
    assert rows - listed == {"commands"}
    user.press("Esc")
