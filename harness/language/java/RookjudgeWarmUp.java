import java.io.ByteArrayInputStream;
import java.util.Comparator;
import java.util.Scanner;
import java.util.stream.IntStream;

/**
 * The JVM starts some of its parts only at their first use, which takes tens of milliseconds and is
 * not the solution's time. Each is started early for a source that seems to use it.
 */
final class RookjudgeWarmUp {
    private static final String[] CLUES = {"Scanner", "printf", "format", "->", "::", "tream("};

    private RookjudgeWarmUp() {}

    static String cluesIn(String source) {
        StringBuilder found = new StringBuilder();
        for (String clue : CLUES) {
            found.append(source.contains(clue) ? clue + " " : "");
        }
        return found.toString();
    }

    static void run(String clues) {
        if (clues.contains("Scanner")) {
            Scanner in = new Scanner(new ByteArrayInputStream("1 2 a\n".getBytes()));
            in.nextInt();
            in.nextLong();
            in.next();
            in.nextLine();
        }
        if (clues.contains("printf") || clues.contains("format")) {
            String.format("%d %s %.1f%n", 1, "a", 0.5);
        }
        if (clues.contains("->") || clues.contains("::")) {
            Comparator<String> order = (a, b) -> clues.length();
            order.compare("a", "b");
        }
        if (clues.contains("tream(")) {
            IntStream.of(1, 2).boxed().mapToInt(Integer::intValue).sum();
        }
    }
}
