import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles a Java submission in each turn: TASK CLASS_PATH SOURCE... -- FLAG... Only the entry is
 * handed to javac, which asks for the other classes as it needs them. The product names the class
 * that has each of the task's functions, and then has words for what the sources seem to use. A
 * turn has objects of its own, and none outlasts it.
 */
final class RookjudgeBuild extends ForwardingJavaFileManager<JavaFileManager> {
    private static final int BROKEN = 1; // exit statuses: see recipe.h
    private static final int LACKING = 4;
    private static final Path CLASSES = Path.of("overlay/rookjudge-classes");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final String IMPLICIT_IMPORTS =
            "import java.util.*; import java.util.function.*; import java.util.stream.*; "
            + "import java.math.*; import java.io.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; ";
    private static final Pattern PACKAGE_LINE =
            Pattern.compile("\\A(?:\\s|//.*|/\\*(?s:.*?)\\*/)*+(package\\s+([^\\s;]+)\\s*;)");

    private final String[] task;
    private final String[] classPath;
    private final List<String> flags;
    private final List<Source> sources = new ArrayList<>();
    /** The first source that declares each top-level class, by the class's full name. */
    private final Map<String, Source> classes = new LinkedHashMap<>();
    private final List<String> supplied = new ArrayList<>();
    private String imports = "";
    private String clues = "";
    private DiagnosticCollector<JavaFileObject> found;

    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final int status;

        Refusal(int status) {
            this.status = status;
        }
    }

    /** A file whose public class may have any name, and which may be in any folder. */
    private final class Source extends SimpleJavaFileObject {
        private final Path path;
        private final String text;
        private final String className;
        private String packageName = "";
        private int bodyStart;

        Source(Path path, String text, String className) {
            super(URI.create(
                          "string:///" + path.getFileName().toString().replaceAll("[^\\w.]", "_")),
                    Kind.SOURCE);
            this.path = path;
            this.className = className;
            Matcher line = PACKAGE_LINE.matcher(text);
            boolean hasLine = line.find();
            // LeetCode ignores the line, so people name it after folders such as 001 or java.
            if (hasLine && SourceVersion.isName(line.group(2))
                    && !line.group(2).matches("java(\\..*)?")) {
                packageName = line.group(2);
                bodyStart = line.end();
            }
            this.text = hasLine && bodyStart == 0
                    ? text.substring(0, line.start(1)) + text.substring(line.end())
                    : text;
        }

        /** Each line stays where it was. */
        @Override
        public CharSequence getCharContent(boolean lenient) {
            String body = text.substring(bodyStart);
            for (String name : supplied) {
                body = body.replaceAll("(?m)^[ \\t]*import\\s+[\\w.]+\\." + name + "\\s*;", "");
            }
            return text.substring(0, bodyStart) + imports + body;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }

        String fullName(CharSequence name) {
            return packageName.isEmpty() ? name.toString() : packageName + "." + name;
        }
    }

    private RookjudgeBuild(String[] task, String classPath, List<String> ownFlags) {
        super(JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8));
        this.task = task;
        this.classPath = classPath.split(":");
        // The stage is on the class path for given class files; its sources are listed below. It is
        // no processor path, where javac would look for plug-ins to run.
        flags = new ArrayList<>(List.of("-d", CLASSES.toString(), "-cp", classPath, "-sourcepath",
                classPath.replaceFirst("[^:]*", "overlay"), "-Xprefer:source", "-proc:none",
                "-processorpath", "none", "-XDstringConcat=inline", "-Xmaxerrs", "20"));
        flags.addAll(ownFlags);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName,
            Set<JavaFileObject.Kind> kinds, boolean recurses) throws IOException {
        Iterable<JavaFileObject> others = super.list(location, packageName, kinds, recurses);
        if (location != StandardLocation.SOURCE_PATH) {
            return others;
        }
        List<JavaFileObject> files = new ArrayList<>();
        for (Source source : classes.values()) {
            if (source.packageName.equals(packageName)) {
                files.add(source);
            }
        }
        for (JavaFileObject other : others) {
            files.add(other);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source ? ((Source) file).className
                                      : super.inferBinaryName(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source || super.contains(location, file);
    }

    private JavacTask start(List<Source> roots) {
        found = new DiagnosticCollector<>();
        return (JavacTask) JAVAC.getTask(null, this, found, flags, null, roots);
    }

    /** As with javac, the entry's folder comes first, and a file that is named after the class. */
    private int merits(Source source) {
        String name = source.className.substring(source.className.lastIndexOf('.') + 1);
        return (source.path.equals(sources.get(0).path) ? 4 : 0)
                + (source.path.getParent().equals(sources.get(0).path.getParent()) ? 2 : 0)
                + (source.path.endsWith(name + ".java") ? 1 : 0);
    }

    private void indexClasses() throws IOException {
        int position = 0;
        for (CompilationUnitTree unit : start(sources).parse()) {
            Source file = sources.get(position++);
            for (Tree type : unit.getTypeDecls()) {
                if (type instanceof ClassTree) {
                    String name = file.fullName(((ClassTree) type).getSimpleName());
                    Source source = new Source(file.path, file.text, name);
                    if (!classes.containsKey(name) || merits(source) > merits(classes.get(name))) {
                        classes.put(name, source);
                    }
                }
            }
        }
    }

    /** Only those that neither the submission nor a library has. */
    private void supplyTypes(List<Path> libraryFiles) {
        Source entry = sources.get(0);
        for (String[] type : RookjudgeTypes.forTask(task)) {
            boolean isOwn = Files.exists(Path.of(classPath[0], type[0] + ".class"));
            for (Path file : libraryFiles) {
                isOwn |= file.endsWith(type[0] + ".java") || file.endsWith(type[0] + ".class");
            }
            for (String name : classes.keySet()) {
                isOwn |= ("." + name).endsWith("." + type[0]);
            }
            if (!isOwn) {
                String name = entry.fullName(type[0]);
                String line =
                        entry.packageName.isEmpty() ? "" : "package " + entry.packageName + ";";
                classes.put(name, new Source(entry.path, line + type[1], name));
            }
            Pattern declaration =
                    Pattern.compile("(?m)^[\\w \\t]*\\b(class|record) +" + type[0] + "\\b");
            for (Source source : sources) {
                isOwn |= declaration.matcher(source.text).find();
            }
            if (!isOwn) {
                supplied.add(type[0]);
            }
        }
    }

    private boolean hasError(String code) {
        for (Diagnostic<?> each : found.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR && each.getCode().contains(code)) {
                return true;
            }
        }
        return false;
    }

    private void report() throws IOException {
        for (Diagnostic<? extends JavaFileObject> each : found.getDiagnostics()) {
            boolean isError = each.getKind() == Diagnostic.Kind.ERROR;
            JavaFileObject file = each.getSource() == null ? sources.get(0) : each.getSource();
            boolean isOwn = file instanceof Source;
            String[] lines = (isOwn ? ((Source) file).text : file.getCharContent(true))
                                     .toString()
                                     .split("\n");
            int line = (int) Math.max(1, each.getLineNumber());
            if (isError || each.getLineNumber() > 0) {
                System.err.println((isOwn ? ((Source) file).path
                                          : sources.get(0).path + ": in " + file.getName())
                        + ":" + line + (isError ? ": error: " : ": warning: ")
                        + each.getMessage(Locale.ROOT));
                System.err.println("    " + (line <= lines.length ? lines[line - 1] : ""));
            }
        }
    }

    private void refuse(int status, String why) {
        System.err.println(sources.get(0).path + ": error: " + why);
        throw new Refusal(status);
    }

    private boolean hasMethod(List<? extends Element> members, String name) {
        boolean mayBeCapital = task[0].equals("design");
        for (ExecutableElement method : ElementFilter.methodsIn(members)) {
            if ((method.getSimpleName().contentEquals(name)
                        || (mayBeCapital
                                && method.getSimpleName().contentEquals(
                                        RookjudgeDriver.withCapital(name))))
                    && !method.getModifiers().contains(Modifier.ABSTRACT)) {
                return true;
            }
        }
        return false;
    }

    /** A class with one of the preferred names, or else the one that declares the method. */
    private String findOwner(
            Elements elements, List<TypeElement> types, String method, String... preferred) {
        List<String> owners = new ArrayList<>();
        for (String name : preferred) {
            for (TypeElement type : types) {
                if (type.getSimpleName().contentEquals(name)
                        && hasMethod(elements.getAllMembers(type), method)) {
                    return elements.getBinaryName(type).toString();
                }
            }
        }
        for (TypeElement type : types) {
            if (hasMethod(type.getEnclosedElements(), method)) {
                owners.add(elements.getBinaryName(type).toString());
            }
        }
        if (owners.isEmpty()) {
            refuse(LACKING, "no class defines " + method);
        } else if (owners.size() > 1 && !method.equals("main")) {
            refuse(BROKEN, "several classes define " + method + ": " + String.join(", ", owners));
        }
        return owners.get(0);
    }

    private String findOwners(Elements elements, List<TypeElement> types) {
        for (int i = 0; i < types.size(); i++) {
            types.addAll(ElementFilter.typesIn(types.get(i).getEnclosedElements()));
        }
        String named = sources.get(0).path.getFileName().toString().replace(".java", "");
        if (task.length == 1) {
            return findOwner(elements, types, "main", named, "Main");
        }
        List<String> owners = new ArrayList<>();
        boolean isDesign = task[0].equals("design");
        for (int i = 1; i < task.length; i++) {
            String name = task[isDesign && i == 1 && task.length > 2 ? 2 : i].split(":")[0];
            owners.add(name.isEmpty()
                            ? ""
                            : findOwner(elements, types, name,
                                    isDesign ? task[1].split(":")[0] : "Solution", named));
        }
        return String.join(",", owners);
    }

    /**
     * The entry is the first root. Writes the classes and the product, unless there is an error.
     */
    private boolean compile(List<Source> roots) throws IOException {
        JavacTask compiler = start(roots);
        CompilationUnitTree entry = compiler.parse().iterator().next();
        if (hasError("")) {
            return false;
        }
        List<TypeElement> types = new ArrayList<>();
        for (TypeElement type : ElementFilter.typesIn(compiler.analyze())) {
            TreePath place = Trees.instance(compiler).getPath(type);
            if (place != null && place.getCompilationUnit() == entry) {
                types.add(type);
            }
        }
        if (hasError("")) {
            return false;
        }
        Files.writeString(
                Path.of("product"), findOwners(compiler.getElements(), types) + "\n" + clues);
        compiler.generate();
        return !hasError("");
    }

    /** Reflection may ask for a class that no source names, so each that compiles is added. */
    private void compileUnnamed() throws IOException {
        for (Source source : classes.values()) {
            if (!Files.exists(CLASSES.resolve(source.className.replace('.', '/') + ".class"))
                    && !source.path.equals(sources.get(0).path)) {
                start(List.of(source)).call();
            }
        }
    }

    private static List<Path> filesBelow(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return Arrays.asList(all.toArray(Path[] ::new));
        }
    }

    /** The stage is on the class path, but the entry's packages may start in a folder below it. */
    private void copyResources() throws IOException {
        Path root = sources.get(0).path.getParent();
        Path inside = Path.of(sources.get(0).packageName.replace('.', '/'));
        boolean isInPlace = root.endsWith(inside);
        for (int i = 0; isInPlace && i < inside.getNameCount(); i++) {
            root = root.getParent();
        }
        for (Path file : filesBelow(root)) {
            Path copy =
                    (isInPlace ? CLASSES : CLASSES.resolve(inside)).resolve(root.relativize(file));
            if (Files.isRegularFile(file)
                    && !file.getFileName().toString().matches(".*\\.(java|class|jar)")) {
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
    }

    /** Folders are dependencies too, since a file may be added to one. */
    private List<Path> listLibraries() throws IOException {
        List<Path> files = new ArrayList<>();
        StringBuilder rule = new StringBuilder();
        for (int i = 1; i < classPath.length; i++) {
            files.addAll(filesBelow(Path.of(classPath[i])));
        }
        for (Path file : files) {
            rule.append(file.toString().replace(" ", "\\ ")).append('\n');
        }
        Files.writeString(Path.of("dependencies"), rule);
        return files;
    }

    private boolean build(List<String> paths) throws IOException {
        boolean reflects = false;
        boolean hasResources = false;
        for (String path : paths) {
            String text = new String(Files.readAllBytes(Path.of(path)), StandardCharsets.UTF_8);
            sources.add(new Source(
                    Path.of(path), text.replace('\u00a0', ' ').replace("\u200b", ""), ""));
            reflects |= text.contains("forName") || text.contains("loadClass");
            clues += RookjudgeWarmUp.cluesIn(text)
                    + (text.contains("ShutdownHook") || text.contains("OnExit") ? "hooks " : "");
            hasResources |= text.contains("Resource");
        }
        Files.createDirectories(CLASSES);
        if (sources.size() > 1) {
            indexClasses();
        }
        clues += classPath.length > 1 ? "hooks " : "";
        supplyTypes(listLibraries());
        imports = task.length == 1 ? "" : IMPLICIT_IMPORTS;
        boolean isBuilt = compile(sources.subList(0, 1));
        if (!imports.isEmpty() && hasError("ref.ambiguous")) { // perhaps with one of our imports
            imports = "";
            isBuilt = compile(sources.subList(0, 1));
        }
        report();
        if (isBuilt && reflects) {
            compileUnnamed();
            compile(sources.subList(0, 1)); // an old copy may have overwritten one of its classes
        }
        if (isBuilt && hasResources) {
            copyResources();
        }
        return isBuilt;
    }

    private static int takeTurn(List<String> words) throws IOException {
        int flagsStart = words.indexOf("--") + 1;
        try (RookjudgeBuild build = new RookjudgeBuild(words.get(0).split(","), words.get(1),
                     words.subList(flagsStart, words.size()))) {
            return build.build(words.subList(2, flagsStart - 1)) ? 0 : BROKEN;
        } catch (Refusal refusal) {
            return refusal.status;
        }
    }

    public static void main(String[] none) throws IOException {
        RookjudgeTurns turns = new RookjudgeTurns();
        for (int status = 0; turns.signal(status);) {
            String request = new String(RookjudgeTurns.input(), StandardCharsets.UTF_8);
            status = takeTurn(Arrays.asList(request.split("\0")));
        }
    }
}
