import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * One case's linked nodes, to and from the lists that LeetCode prints. The grader has checked that
 * its lists make such structures.
 */
final class RookjudgeNodes {
    static final int LIST = 8;
    static final int TREE = 9;
    static final int NARY_TREE = 10;
    static final int GRAPH = 11;
    static final int RANDOM_LIST = 12;
    static final int NEXT_TREE = 13;
    static final int MULTILEVEL_LIST = 14;

    private final Map<Object, Object> toCopy = new IdentityHashMap<>();
    private final List<Field> fields = new ArrayList<>();
    /** A later argument may name one of its nodes by its value. */
    private List<Object> tree = new ArrayList<>();

    private Field field(Object node, String name) throws NoSuchFieldException {
        for (Field field : fields) {
            if (field.getDeclaringClass() == node.getClass() && field.getName().equals(name)) {
                return field;
            }
        }
        Field field = node.getClass().getDeclaredField(name);
        field.setAccessible(true);
        fields.add(field);
        return field;
    }

    private Object get(Object node, String name) throws ReflectiveOperationException {
        return field(node, name).get(node);
    }

    private void set(Object node, String name, Object value) throws ReflectiveOperationException {
        field(node, name).set(node, value);
    }

    private int valueOf(Object node) throws ReflectiveOperationException {
        return ((Number) get(node, "val")).intValue();
    }

    @SuppressWarnings("unchecked")
    private List<Object> links(Object node, int leaf) throws ReflectiveOperationException {
        Object links = get(node, leaf == GRAPH ? "neighbors" : "children");
        return links == null ? new ArrayList<>() : (List<Object>) links;
    }

    private Object make(Class<?> type, int leaf, Object value) throws ReflectiveOperationException {
        Object node = RookjudgeValues.newInstance(type);
        long whole = ((Number) value).longValue();
        set(node, "val", RookjudgeValues.number(whole, whole, field(node, "val").getType()));
        if (leaf == NARY_TREE || leaf == GRAPH) {
            set(node, leaf == GRAPH ? "neighbors" : "children", new ArrayList<>());
        }
        return node;
    }

    Object find(long value) throws ReflectiveOperationException {
        for (Object node : tree) {
            if (valueOf(node) == value) {
                return node;
            }
        }
        return null;
    }

    Object build(Class<?> type, int leaf, List<?> items) throws ReflectiveOperationException {
        List<Object> made = new ArrayList<>();
        boolean hasRows = leaf == GRAPH || leaf == RANDOM_LIST;
        for (int i = 0; i < items.size(); i++) {
            Object value = leaf == GRAPH ? (Object) (i + 1)
                    : hasRows            ? ((List<?>) items.get(i)).get(0)
                                         : items.get(i);
            if (value != null) {
                made.add(make(type, leaf, value));
            }
        }
        if (hasRows) {
            linkRows(leaf, items, made);
        } else if (leaf == MULTILEVEL_LIST) {
            linkLevels(items, made);
        } else {
            linkInOrder(leaf, items, made);
        }
        return made.isEmpty() ? null : made.get(0);
    }

    private void linkInOrder(int leaf, List<?> items, List<Object> made)
            throws ReflectiveOperationException {
        tree = leaf == TREE || leaf == NEXT_TREE ? made : tree;
        int nulls = 0;
        for (int i = 1; i < items.size(); i++) {
            if (items.get(i) == null) {
                nulls++;
            } else if (leaf == LIST) {
                set(made.get(i - 1), "next", made.get(i));
            } else if (leaf == NARY_TREE) {
                links(made.get(nulls - 1), leaf).add(made.get(i - nulls));
            } else {
                set(made.get((i - 1) / 2), i % 2 == 1 ? "left" : "right", made.get(i - nulls));
            }
        }
    }

    private void linkRows(int leaf, List<?> rows, List<Object> made)
            throws ReflectiveOperationException {
        for (int i = 0; i < rows.size(); i++) {
            List<?> row = (List<?>) rows.get(i);
            toCopy.put(made.get(i), row);
            if (leaf == GRAPH) {
                for (Object number : row) {
                    links(made.get(i), leaf).add(made.get(((Number) number).intValue() - 1));
                }
            } else {
                Number random = (Number) row.get(1);
                set(made.get(i), "next", i + 1 < made.size() ? made.get(i + 1) : null);
                set(made.get(i), "random", random == null ? null : made.get(random.intValue()));
            }
        }
    }

    /** One null ends a level; each further one moves the next level's parent along it. */
    private void linkLevels(List<?> items, List<Object> made) throws ReflectiveOperationException {
        Object level = null;
        Object last = null;
        Object parent = null;
        int count = 0;
        for (Object item : items) {
            Object node = item == null ? null : made.get(count++);
            if (node == null) {
                parent = last != null || parent == null ? level : get(parent, "next");
            } else if (last != null) {
                set(last, "next", node);
                set(node, "prev", last);
            } else {
                level = node;
                if (parent != null) {
                    set(parent, "child", node);
                }
            }
            last = node;
        }
    }

    private List<Object> chain(Object head) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        Map<Object, Object> seen = new IdentityHashMap<>();
        for (Object node = head; node != null; node = get(node, "next")) {
            if (seen.put(node, node) != null) {
                throw new RookjudgeValues.Malformed("returned a list with a cycle");
            }
            nodes.add(node);
        }
        return nodes;
    }

    private List<Object> graphNodes(Object first) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>(first == null ? List.of() : List.of(first));
        Map<Object, Object> seen = new IdentityHashMap<>();
        seen.put(first, nodes);
        for (int i = 0; i < nodes.size(); i++) {
            for (Object each : links(nodes.get(i), GRAPH)) {
                if (seen.put(each, nodes) == null) {
                    nodes.add(each);
                }
            }
        }
        Object[] byValue = new Object[nodes.size()];
        for (Object node : nodes) {
            int at = valueOf(node) - 1;
            if (at < 0 || at >= byValue.length || byValue[at] != null) {
                throw new RookjudgeValues.Malformed("returned " + byValue.length
                        + " nodes that are not numbered 1 to " + byValue.length);
            }
            byValue[at] = node;
        }
        return Arrays.asList(byValue);
    }

    private List<Object> valuesOf(List<Object> nodes) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Object node : nodes) {
            values.add(node == null ? null : get(node, "val"));
        }
        return values;
    }

    /** Subtrees may be shared, but a tree cannot be deeper than it has different nodes. */
    private List<Object> treeValues(int leaf, Object root) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        Map<Object, Object> seen = new IdentityHashMap<>();
        List<Object> level = Arrays.asList(root);
        for (int depth = 1; !level.isEmpty(); depth++) {
            List<Object> next = new ArrayList<>();
            values.addAll(leaf == NEXT_TREE ? List.of() : valuesOf(level));
            for (Object node : level) {
                if (node == null) {
                    continue;
                } else if (leaf == NEXT_TREE && next.isEmpty()) {
                    values.addAll(valuesOf(chain(node)));
                    values.add(null);
                }
                seen.put(node, node);
                next.add(leaf == NARY_TREE ? null : get(node, "left"));
                next.addAll(
                        leaf == NARY_TREE ? links(node, leaf) : Arrays.asList(get(node, "right")));
            }
            if (!next.isEmpty() && depth > seen.size()) {
                throw new RookjudgeValues.Malformed("returned a tree with a cycle");
            }
            level = next;
        }
        while (leaf != NEXT_TREE && !values.isEmpty() && values.get(values.size() - 1) == null) {
            values.remove(values.size() - 1);
        }
        return values;
    }

    private void checkFlat(Object node, Object before) throws ReflectiveOperationException {
        boolean hasChild = get(node, "child") != null;
        if (hasChild || get(node, "prev") != before) {
            throw new RookjudgeValues.Malformed("the node with value " + valueOf(node)
                    + (hasChild ? " still has a child" : " has the wrong prev pointer"));
        }
    }

    List<Object> values(int leaf, Object root) throws ReflectiveOperationException {
        if (leaf == TREE || leaf == NARY_TREE || leaf == NEXT_TREE) {
            return treeValues(leaf, root);
        }
        List<Object> nodes = leaf == GRAPH ? graphNodes(root) : chain(root);
        List<Object> values = valuesOf(nodes);
        Map<Object, Integer> positions = new IdentityHashMap<>();
        for (int i = 0; leaf == RANDOM_LIST && i < nodes.size(); i++) {
            positions.put(nodes.get(i), i);
        }
        for (int i = 0; i < nodes.size(); i++) {
            Object node = nodes.get(i);
            if (toCopy.containsKey(node)) {
                throw new RookjudgeValues.Malformed("returned the input's own node with value "
                        + valueOf(node) + ", not a copy");
            } else if (leaf == MULTILEVEL_LIST) {
                checkFlat(node, i == 0 ? null : nodes.get(i - 1));
            } else if (leaf == GRAPH) {
                values.set(i, valuesOf(links(node, leaf)));
            } else if (leaf == RANDOM_LIST) {
                Object random = get(node, "random");
                if (random != null && !positions.containsKey(random)) {
                    throw new RookjudgeValues.Malformed(
                            "the random pointer of node " + i + " leads out of the list");
                }
                values.set(i, Arrays.asList(values.get(i), positions.get(random)));
            }
        }
        return values;
    }
}
