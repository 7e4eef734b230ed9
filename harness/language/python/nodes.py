"""Linked nodes, to and from the lists that LeetCode prints."""

from __future__ import annotations

from wire import GRAPH, LIST, MULTILEVEL_LIST, NARY_TREE, NEXT_TREE, RANDOM_LIST, TREE
from wire import refuse_result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# In the order of their constructors' parameters.
LINKS = {
    LIST: ["next"],
    TREE: ["left", "right"],
    NARY_TREE: ["children"],
    GRAPH: ["neighbors"],
    RANDOM_LIST: ["next", "random"],
    NEXT_TREE: ["left", "right", "next"],
    MULTILEVEL_LIST: ["prev", "next", "child"],
}


def class_name(leaf: int) -> str:
    return {LIST: "ListNode", TREE: "TreeNode"}.get(leaf, "Node")


def supply_class(scope: dict[str, Any], leaf: int) -> None:
    """The class is generated as source, for speed: a solution may make millions of nodes."""
    empty = "[]" if leaf in (NARY_TREE, GRAPH) else "None"
    own: dict[str, Any] = {"__name__": "leetcode"}
    exec(
        f"class {class_name(leaf)}:\n"
        f" def __init__(self, val=0, {'=None, '.join(LINKS[leaf])}=None, x=None):\n"
        "  self.val = val if x is None else x\n"
        + "".join(f"  self.{k} = {empty} if {k} is None else {k}\n" for k in LINKS[leaf]),
        own,
    )
    scope[class_name(leaf)] = own[class_name(leaf)]


class Nodes:
    """One case's linked nodes. The grader has checked that its lists make such structures."""

    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope = scope
        self.tree: list[Any] = []  # a later argument may name one of its nodes by its value
        self.to_copy: dict[int, Any] = {}

    def new(self, leaf: int, value: Any) -> Any:
        kind = self.scope[class_name(leaf)]
        try:
            node = kind(value)
        except TypeError:  # the solution's own class may want more
            node = object.__new__(kind)
        node.val = value
        for link in LINKS[leaf]:
            setattr(node, link, [] if leaf in (NARY_TREE, GRAPH) else None)
        return node

    def build(self, leaf: int, items: Any) -> Any:
        if not isinstance(items, list):
            return next(node for node in self.tree if node.val == items)
        if leaf in (GRAPH, RANDOM_LIST):
            return self.build_rows(leaf, items)
        nodes = [None if item is None else self.new(leaf, item) for item in items]
        made = [node for node in nodes if node is not None]
        if leaf == LIST:
            for node, following in zip(made, made[1:]):
                node.next = following
        elif leaf == NARY_TREE:
            parent = -1
            for node in nodes[1:]:
                if node is None:
                    parent += 1
                else:
                    made[parent].children.append(node)
        elif leaf == MULTILEVEL_LIST:
            link_levels(nodes)
        else:
            self.tree = made
            for position, node in enumerate(nodes[1:]):
                if node is not None:
                    setattr(made[position // 2], "right" if position % 2 else "left", node)
        return made[0] if made else None

    def build_rows(self, leaf: int, rows: list[Any]) -> Any:
        made = [self.new(leaf, i + 1 if leaf == GRAPH else row[0]) for i, row in enumerate(rows)]
        for node, following, row in zip(made, [*made[1:], None], rows):
            self.to_copy[id(node)] = node
            if leaf == GRAPH:
                node.neighbors = [made[number - 1] for number in row]
            else:
                node.next, node.random = following, None if row[1] is None else made[row[1]]
        return made[0] if made else None

    def values(self, leaf: int, root: Any) -> list[Any]:
        if leaf in (TREE, NARY_TREE, NEXT_TREE):
            return tree_values(leaf, root)
        nodes = graph_nodes(root) if leaf == GRAPH else chain(root)
        for node in nodes:
            if id(node) in self.to_copy:
                refuse_result(f"returned the input's own node with value {node.val}, not a copy")
        if leaf == GRAPH:
            return [[each.val for each in node.neighbors or ()] for node in nodes]
        if leaf == RANDOM_LIST:
            return random_rows(nodes)
        for before, node in zip([None, *nodes], nodes if leaf == MULTILEVEL_LIST else ()):
            if node.child is not None or node.prev is not before:
                fault = "still has a child" if node.child else "has the wrong prev pointer"
                refuse_result(f"the node with value {node.val} {fault}")
        return [node.val for node in nodes]


def link_levels(nodes: list[Any]) -> None:
    """One null ends a level; each further one moves the next level's parent along it."""
    level: Any = None
    last: Any = None
    parent: Any = None
    for node in nodes:
        if node is None:
            parent = level if last or not parent else parent.next
        elif last:
            last.next, node.prev = node, last
        else:
            level = node
            if parent:
                parent.child = node
        last = node


def chain(node: Any) -> list[Any]:
    nodes = {}
    while node is not None:
        if id(node) in nodes:
            refuse_result("returned a list with a cycle")
        nodes[id(node)] = node
        node = node.next
    return list(nodes.values())


def graph_nodes(first: Any) -> list[Any]:
    nodes, seen = [first] * (first is not None), {id(first)}
    for node in nodes:
        for each in node.neighbors or ():
            if id(each) not in seen:
                seen.add(id(each))
                nodes.append(each)
    nodes.sort(key=lambda node: int(node.val))
    if [node.val for node in nodes] != list(range(1, len(nodes) + 1)):
        refuse_result(f"returned {len(nodes)} nodes that are not numbered 1 to {len(nodes)}")
    return nodes


def random_rows(nodes: list[Any]) -> list[Any]:
    positions: dict[int, Any] = {id(node): i for i, node in enumerate(nodes)}
    positions[id(None)] = None
    for i, node in enumerate(nodes):
        if id(node.random) not in positions:
            refuse_result(f"the random pointer of node {i} leads out of the list")
    return [[node.val, positions[id(node.random)]] for node in nodes]


def tree_values(leaf: int, root: Any) -> list[Any]:
    """Subtrees may be shared, but a tree cannot be deeper than it has different nodes."""
    values: list[Any] = []
    seen: set[int] = set()
    level, depth = [root], 0
    while level:
        nodes = [node for node in level if node is not None]
        shown = level if leaf != NEXT_TREE else [*chain(nodes[0]), None] if nodes else []
        values += [None if node is None else node.val for node in shown]
        seen.update(map(id, nodes))
        depth += bool(nodes)
        if depth > len(seen):
            refuse_result("returned a tree with a cycle")
        if leaf == NARY_TREE:
            level = [child for node in nodes for child in (None, *(node.children or ()))]
        else:
            level = [child for node in nodes for child in (node.left, node.right)]
    while values and values[-1] is None and leaf != NEXT_TREE:
        values.pop()
    return values
