import java.util.ArrayList;
import java.util.List;

/** The classes that LeetCode gives a solution, as pairs of a name and a source. */
final class RookjudgeTypes {
    private static final String PAIR = "class Pair<K, V> extends "
            + "java.util.AbstractMap.SimpleImmutableEntry<K, V> { Pair(K k, V v) { super(k, v); } }";

    /** By leaf, from LIST on, and in the order of their constructors' parameters. */
    private static final String[] LINKS = {"next", "left right", "children", "neighbors",
            "next random", "left right next", "prev next child"};

    private RookjudgeTypes() {}

    private static String[] node(String name, int leaf) {
        boolean hasList = leaf == RookjudgeNodes.NARY_TREE || leaf == RookjudgeNodes.GRAPH;
        String type = hasList ? "java.util.List<Node> " : name + " ";
        StringBuilder text = new StringBuilder("class " + name + " { int val; " + name + "() {} ");
        StringBuilder constructor = new StringBuilder(name + "(int v) { val = v; ");
        text.append(constructor).append("} ");
        for (String link : LINKS[leaf - RookjudgeNodes.LIST].split(" ")) {
            constructor.insert(constructor.indexOf(")"), ", " + type + link)
                    .append("this." + link + " = " + link + "; ");
            text.append(type + link + (hasList ? " = new java.util.ArrayList<>(); " : "; "))
                    .append(constructor)
                    .append("} ");
        }
        return new String[] {name, text + "}"};
    }

    static List<String[]> forTask(String[] task) {
        List<String[]> types = new ArrayList<>(List.of(node("ListNode", RookjudgeNodes.LIST),
                node("TreeNode", RookjudgeNodes.TREE), new String[] {"Pair", PAIR}));
        for (int leaf = RookjudgeNodes.NARY_TREE; leaf <= RookjudgeNodes.MULTILEVEL_LIST; leaf++) {
            if (String.join(",", task).contains(":" + leaf + ".")) {
                types.add(node("Node", leaf));
            }
        }
        return types;
    }
}
