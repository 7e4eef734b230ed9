import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Runs a submission's main once, or once for each turn. */
final class RookjudgeProgram {
    private static final int FIRST_WITH_INSTANCE_MAIN = 25;

    private final String className;
    private final String[] arguments;

    /** Standard output, which has to outlast a program that closes it. */
    private static final class Unclosable extends BufferedOutputStream {
        Unclosable() {
            super(new FileOutputStream(FileDescriptor.out));
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    RookjudgeProgram(String className, String[] arguments) {
        this.className = className;
        this.arguments = arguments;
    }

    /** From Java 25, main may be an instance's and take nothing. */
    private static Method findMain(Class<?> owner) {
        Method main = null;
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Method each : type.getDeclaredMethods()) {
                Class<?>[] types = each.getParameterTypes();
                boolean takesWords = types.length == 1 && types[0] == String[].class;
                if (each.getName().equals("main") && (takesWords || types.length == 0)
                        && (main == null || main.getParameterCount() < types.length)) {
                    main = each;
                }
            }
        }
        boolean isClassic = main != null && Modifier.isStatic(main.getModifiers())
                && main.getParameterCount() == 1;
        if (!isClassic
                && (main == null || Runtime.version().feature() < FIRST_WITH_INSTANCE_MAIN)) {
            RookjudgeDriver.finish('X',
                    ("main has to be static and take a String[], as in \"public static void main(String[] args)\", in "
                            + owner.getName())
                            .getBytes(StandardCharsets.UTF_8));
        }
        return main;
    }

    void callMain(ClassLoader loader) throws ReflectiveOperationException {
        Class<?> owner = loader.loadClass(className);
        Method main = findMain(owner);
        main.setAccessible(true);
        main.invoke(
                Modifier.isStatic(main.getModifiers()) ? null : RookjudgeValues.newInstance(owner),
                Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
    }

    private static boolean hasOtherThreads() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 1];
        for (int i = Thread.enumerate(threads); i > 0; i--) {
            if (threads[i - 1] != Thread.currentThread() && !threads[i - 1].isDaemon()) {
                return true;
            }
        }
        return false;
    }

    /** Each turn has classes of its own, and so static fields that start afresh. */
    private void takeTurn() throws ReflectiveOperationException, IOException {
        String[] folders = System.getProperty("java.class.path").split(":");
        URL[] places = new URL[folders.length - 1]; // the first is the driver's
        for (int i = 0; i < places.length; i++) {
            places[i] = new File(folders[i + 1]).toURI().toURL();
        }
        System.setIn(new ByteArrayInputStream(RookjudgeTurns.input()));
        System.setOut(new PrintStream(new Unclosable(), true, StandardCharsets.UTF_8));
        callMain(new URLClassLoader(places, ClassLoader.getPlatformClassLoader()));
    }

    /** A program with threads or shutdown hooks is left to end as the JVM has it. */
    void run(RookjudgeTurns turns, boolean mayHaveHooks)
            throws ReflectiveOperationException, IOException {
        boolean stays = turns.signal(0);
        do {
            if (stays) {
                takeTurn();
            } else {
                callMain(ClassLoader.getSystemClassLoader());
            }
        } while (!mayHaveHooks && !hasOtherThreads() && turns.signal(0));
    }
}
