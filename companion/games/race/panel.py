"""Draws any course for a panel."""

from companion.art.drawing import Drawing
from companion.art.panel import plain_board
from companion.games.race.course import Course


def course_panel(course: Course) -> Drawing:
    return plain_board(course.layout)
