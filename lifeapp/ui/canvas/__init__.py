"""The widget that shows the cells, and what overlays paint with. It knows of no tool."""
