"""What would break on a newer Python, checked on whichever runs the tests."""

import ast

from tests.terminal import ROOT

PACKAGES = ("cli", "desk", "domain", "reports", "store", "tui", "web")


def hidden_names(source):
    """The names that a field's annotation uses and that its own class defines too, each as `Class.name`."""
    for class_ in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef)):
        fields = [node for node in class_.body if isinstance(node, ast.AnnAssign)]
        methods = [node for node in class_.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
        defined = {field.target.id for field in fields} | {method.name for method in methods}
        used = {node.id for field in fields for node in ast.walk(field.annotation) if isinstance(node, ast.Name)}
        yield from (f"{class_.name}.{name}" for name in sorted(defined & used))


def test_a_later_field_is_seen_to_hide_a_module():
    source = "class Setup:\n    unrated: Annotated[float, limits.RATING]\n    limits: Limits"
    assert list(hidden_names(source)) == ["Setup.limits"]


def test_no_annotation_uses_a_name_that_its_class_hides():
    """Since Python 3.14, an annotation is evaluated when its class is complete, and finds the class's names first."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert [name for path in paths for name in hidden_names(path.read_text("utf-8"))] == []
