import ast
from pathlib import Path

import companion.rules


def test_the_rules_import_nothing_that_reads_a_file_a_clock_or_a_random_number():
    allowed = {"abc", "collections.abc", "dataclasses", "difflib", "functools", "itertools", "math", "typing"}
    allowed |= {"contextlib", "operator", "re", "unicodedata", "companion.errors", "companion.base.fields"}
    allowed.add("companion.base.text")  # For the phrases in errors, which their readers put into words.
    package = Path(companion.rules.__file__).parent
    for path in [
        *package.glob("*.py"),
        *(package.parent / f"{name}.py" for name in ("base/fields", "errors")),
    ]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = getattr(node, "module", None)
                for name in (f"{parent}.{alias.name}" if parent else alias.name for alias in node.names):
                    assert {name, parent} & allowed or name.startswith("companion.rules."), f"{path}: {name}"
            assert not (isinstance(node, ast.Name) and node.id in ("open", "print", "input", "__import__"))
