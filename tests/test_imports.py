"""What import-linter's contracts cannot say."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import sequelae

PACKAGE = Path(sequelae.__file__).parent


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("sequelae", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # A CycleError names the modules.


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def test_only_the_parser_reaches_inside_typer():
    files = (path for path in PACKAGE.rglob("*.py") if b"typer" in path.read_bytes())
    inside = {path.parent for path in files if any(name.startswith("typer.") for name in imported_names(path))}
    assert inside == {PACKAGE / "cli" / "parser"}
