"""Recursion over a tree with shared nodes, on a stack of its own.

A quadtree may be 40,000 levels deep, and Python's recursion limit belongs to the user's program.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from lifeapp.core.progress import check_cancelled

Task = TypeVar("Task", bound=Hashable)
Result = TypeVar("Result")

_TASKS_BETWEEN_CHECKS = 32


def fold(
    top: Task,
    split: Callable[[Task], Result | list[Task]],
    merge: Callable[[Task, list[Result]], Result],
) -> Result:
    """The result of a task, worked out depth first. It can be cancelled.

    `split` gives a task's result, or else a list of subtasks. `merge` is then given the task and
    their results, once for each distinct task.
    """
    done: dict[Task, Result] = {}
    stack: list[tuple[Task, Iterator[Task], list[Result]]] = []
    results: list[Result] = []
    task, waiting, turns = top, iter([top]), 0
    while True:
        if not turns % _TASKS_BETWEEN_CHECKS:
            check_cancelled()
        turns += 1
        for subtask in waiting:
            found = split(subtask)
            if not isinstance(found, list):
                results.append(found)
            elif subtask in done:
                results.append(done[subtask])
            else:
                stack.append((task, waiting, results))
                task, waiting, results = subtask, iter(found), []
                break
        else:
            if not stack:
                return results[0]
            done[task] = result = merge(task, results)
            task, waiting, results = stack.pop()
            results.append(result)
