import ast
from collections import Counter
from pathlib import Path

import lifeapp


def test_no_public_class_name_is_used_twice():
    names = Counter(
        node.name
        for path in Path(lifeapp.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
