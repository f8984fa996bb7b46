"""The frame of the window: menus, bars, panels, focus and the table of actions."""
