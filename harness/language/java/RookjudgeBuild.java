import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a Java candidate: TASK SOURCE... -- FLAG... Its product has the name of the class for
 * each of the task's functions, and then every class's name and bytes.
 */
final class RookjudgeBuild {
    private static final String IMPLICIT_IMPORTS =
            "import java.util.*; import java.util.function.*; import java.util.stream.*; "
            + "import java.math.*; import java.io.*; ";
    private static final Pattern PACKAGE_LINE =
            Pattern.compile("(?m)^[ \\t]*package[ \\t]+[\\w.]+[ \\t]*;");
    private static final String[][] SITE_TYPES = {
            {"ListNode",
                    "class ListNode { int val; ListNode next; ListNode() {} ListNode(int v) { val = v; }"
                            + " ListNode(int v, ListNode n) { val = v; next = n; } }"},
            {"TreeNode",
                    "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int v) { val = v; }"
                            + " TreeNode(int v, TreeNode l, TreeNode r) { val = v; left = l; right = r; } }"},
            {"Pair",
                    "class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { Pair(K k, V v) { super(k, v); } }"},
    };

    private RookjudgeBuild() {}

    /** A file whose public class may have any name. */
    private static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;
        private final String imports;

        Source(String path, String text, String imports) {
            super(URI.create("string:///" + new File(path).getName().replaceAll("[^\\w.]", "_")),
                    Kind.SOURCE);
            this.path = path;
            this.text = text;
            this.imports = imports;
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return imports + text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    /** The entry, and the files that it names, directly or not; an old copy is named by none. */
    private static Map<String, String> readUsed(List<String> paths) throws IOException {
        Map<String, String> used = new LinkedHashMap<>();
        for (int before = -1; before != used.size();) {
            before = used.size();
            for (String path : paths) {
                String stem = new File(path).getName().replace(".java", "");
                if (!used.containsKey(path)
                        && (used.isEmpty()
                                || used.values().stream().anyMatch(text -> text.contains(stem)))) {
                    String text = new String(
                            Files.readAllBytes(new File(path).toPath()), StandardCharsets.UTF_8);
                    used.put(path, text.replace('\u00a0', ' ').replace("\u200b", ""));
                }
            }
        }
        return used;
    }

    /** A lone file goes in the unnamed package. Each line stays where it was. */
    private static List<Source> sourcesOf(Map<String, String> texts, boolean isProgram) {
        String code = String.join("\n", texts.values()).replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", "");
        List<Source> sources = new ArrayList<>();
        Map<String, String> supplied = new LinkedHashMap<>();
        for (String[] type : SITE_TYPES) {
            if (code.contains(type[0])
                    && !code.matches("(?s).*\\b(class|record)\\s+" + type[0] + "\\b.*")) {
                supplied.put(type[0], type[1]);
            }
        }
        String entryPackage = null;
        for (Map.Entry<String, String> file : texts.entrySet()) {
            String text = file.getValue();
            for (String name : supplied.keySet()) {
                text = text.replaceAll("(?m)^[ \\t]*import\\s+[\\w.]+\\." + name + "\\s*;", "");
            }
            Matcher line = PACKAGE_LINE.matcher(text);
            String own = line.find() && texts.size() > 1 ? line.group() : "";
            entryPackage = entryPackage == null ? own : entryPackage;
            sources.add(new Source(file.getKey(), line.replaceFirst(""),
                    own + (isProgram ? "" : IMPLICIT_IMPORTS)));
        }
        for (Map.Entry<String, String> type : supplied.entrySet()) {
            sources.add(new Source(sources.get(0).path, type.getValue(), entryPackage));
        }
        return sources;
    }
    private static void refuse(String message) {
        System.err.println(message);
        System.exit(1);
    }

    private static boolean report(
            List<Diagnostic<? extends JavaFileObject>> found, List<Source> sources) {
        boolean failed = false;
        for (Diagnostic<? extends JavaFileObject> each : found) {
            boolean isError = each.getKind() == Diagnostic.Kind.ERROR;
            Source source = sources.get(Math.max(0, sources.indexOf(each.getSource())));
            String[] lines = source.text.split("\n");
            int line = (int) Math.max(1, each.getLineNumber());
            if (isError || each.getLineNumber() > 0) {
                System.err.println(source.path + ":" + line
                        + (isError ? ": error: " : ": warning: ") + each.getMessage(Locale.ROOT));
                System.err.println("    " + (line <= lines.length ? lines[line - 1] : ""));
            }
            failed |= isError;
        }
        return failed;
    }

    private static void listMethods(
            ClassTree type, String outer, Map<String, List<String>> classes) {
        List<String> methods = new ArrayList<>();
        classes.put(outer + type.getSimpleName(), methods);
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree && ((MethodTree) member).getBody() != null) {
                methods.add(((MethodTree) member).getName().toString());
            } else if (member instanceof ClassTree) {
                listMethods((ClassTree) member, outer + type.getSimpleName() + "$", classes);
            }
        }
    }

    private static String findOwner(
            Map<String, List<String>> classes, String method, String preferred, String path) {
        List<String> owners = new ArrayList<>();
        for (Map.Entry<String, List<String>> each : classes.entrySet()) {
            boolean isPreferred = ("$" + each.getKey().replace('.', '$')).endsWith("$" + preferred);
            if (each.getValue().contains(method) && isPreferred) {
                return each.getKey();
            } else if (each.getValue().contains(method)) {
                owners.add(each.getKey());
            }
        }
        if (owners.isEmpty() || (owners.size() > 1 && !method.equals("main"))) {
            refuse(path + ": error: "
                    + (owners.isEmpty() ? "no class defines " + method
                                        : "several classes define " + method + ": "
                                            + String.join(", ", owners)));
        }
        return owners.get(0);
    }

    private static List<String> findOwners(
            String[] task, Map<String, List<String>> classes, String path) {
        List<String> owners = new ArrayList<>();
        boolean isDesign = task[0].equals("design");
        if (task[0].equals("program")) {
            String named = path.replaceAll(".*/|\\.java$", "");
            boolean isNamed = false;
            for (String name : classes.keySet()) {
                isNamed |= ("." + name).endsWith("." + named) && classes.get(name).contains("main");
            }
            owners.add(findOwner(classes, "main", isNamed ? named : "Main", path));
        }
        for (int i = 1; i < task.length; i++) {
            String name = task[isDesign && i == 1 && task.length > 2 ? 2 : i].split(":")[0];
            owners.add(name.isEmpty() ? ""
                                      : findOwner(classes, name,
                                              isDesign ? task[1].split(":")[0] : "", path));
        }
        return owners;
    }

    public static void main(String[] words) throws IOException {
        String[] task = words[0].split(",");
        int flagsStart = Arrays.asList(words).indexOf("--") + 1;
        List<Source> sources = sourcesOf(readUsed(Arrays.asList(words).subList(1, flagsStart - 1)),
                task[0].equals("program"));
        List<String> flags = new ArrayList<>(List.of(
                "-d", ".", "-cp", ".", "-proc:none", "-XDstringConcat=inline", "-Xmaxerrs", "20"));
        flags.addAll(Arrays.asList(words).subList(flagsStart, words.length));
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavacTask compiler = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(
                null, null, found, flags, null, sources);
        Map<String, List<String>> classes = new LinkedHashMap<>();
        for (CompilationUnitTree unit : compiler.parse()) {
            for (Tree type : unit.getTypeDecls()) {
                if (type instanceof ClassTree) {
                    listMethods((ClassTree) type,
                            unit.getPackageName() == null ? "" : unit.getPackageName() + ".",
                            classes);
                }
            }
        }
        if (found.getDiagnostics().stream().noneMatch(
                    each -> each.getKind() == Diagnostic.Kind.ERROR)) {
            compiler.generate();
        }
        if (report(found.getDiagnostics(), sources)) {
            System.exit(1);
        }
        writeProduct(findOwners(task, classes, words[1]));
    }

    private static void writeProduct(List<String> owners) throws IOException {
        Path[] files;
        try (Stream<Path> all = Files.walk(Path.of(""))) {
            files = all.filter(file -> file.toString().endsWith(".class"))
                            .sorted()
                            .toArray(Path[] ::new);
        }
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream("product"))) {
            out.writeUTF(String.join(",", owners));
            out.writeInt(files.length);
            for (Path file : files) {
                byte[] bytes = Files.readAllBytes(file);
                out.writeUTF(file.toString().replace(".class", "").replace('/', '.'));
                out.writeInt(bytes.length);
                out.write(bytes);
            }
        }
    }
}
