"""No files import each other in a circle. `lint-imports` checks the order of the folders."""

import grimp
import networkx as nx


def test_no_files_import_each_other_in_a_circle():
    imports = grimp.build_graph("explorer", cache_dir=None)
    graph = nx.DiGraph(
        (module, other)
        for module in imports.modules
        for other in imports.find_modules_directly_imported_by(module)
    )
    assert len(graph) > 200
    assert [sorted(each) for each in nx.strongly_connected_components(graph) if len(each) > 1] == []
