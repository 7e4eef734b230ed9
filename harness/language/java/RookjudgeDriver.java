import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a Java submission once, or once for each turn: TASK PRODUCT ARGUMENT... Its classes are on
 * the class path. There is no lambda here, as the first one would double the time that the JVM
 * takes to start.
 */
final class RookjudgeDriver implements Thread.UncaughtExceptionHandler {
    private static final long WARM_UP_NS = 200_000_000;
    private static final long MEASURING_NS = 30_000_000;
    private static final int FIRST_TYPE = 3;

    private String[] owners;
    private String[][] functions;
    private Executable[] targets;

    /** One call, with its arguments ready. */
    private static final class Step {
        private int function;
        private Object receiver;
        private Object[] arguments;
        private Object result;
    }

    private Class<?> owner(int function) throws ClassNotFoundException {
        return ClassLoader.getSystemClassLoader().loadClass(owners[function]);
    }

    private static void send(char kind, byte[] body) {
        try (FileOutputStream reply = new FileOutputStream("/dev/fd/3", true);
                RookjudgeValues frame = new RookjudgeValues()) {
            frame.tagged(kind, body.length, 4);
            frame.write(body);
            frame.writeTo(reply);
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    static void finish(char kind, byte[] body) {
        System.out.flush();
        send(kind, body);
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        Throwable error = thrown;
        while ((error instanceof InvocationTargetException
                       || error instanceof ExceptionInInitializerError)
                && error.getCause() != null) {
            error = error.getCause();
        }
        String words =
                error instanceof RookjudgeValues.Malformed ? error.getMessage() : error.toString();
        boolean isAuthors = false;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!isAuthors && frame.getModuleName() == null
                    && !frame.getClassName().startsWith("Rookjudge")) {
                words = frame.getFileName() + ":" + frame.getLineNumber() + ": " + words;
                isAuthors = true;
            }
        }
        if (!isAuthors
                && (error instanceof IllegalArgumentException || error instanceof ClassCastException
                        || error instanceof ReflectiveOperationException)) {
            words = "its types are not those that it is called with: " + words;
        }
        char kind = error instanceof OutOfMemoryError        ? 'O'
                : error instanceof RookjudgeValues.Malformed ? 'M'
                                                             : 'X';
        finish(kind,
                words.substring(0, Math.min(words.length(), 300)).getBytes(StandardCharsets.UTF_8));
    }

    /** Its own methods come first, and then those that it inherits. */
    private static Executable findMethod(Class<?> owner, String name, int parameters) {
        Executable found = null;
        for (Class<?> type = owner; found == null && type != null; type = type.getSuperclass()) {
            found = bestOf(type.getDeclaredMethods(), name, parameters);
        }
        return found != null ? found : bestOf(owner.getMethods(), name, parameters);
    }

    /** Of those with the right name and number of parameters, a public one is best. */
    private static Executable bestOf(Executable[] all, String name, int parameters) {
        Executable best = null;
        for (Executable each : all) {
            if (each.getName().equals(name) && each.getParameterCount() == parameters
                    && !each.isSynthetic()
                    && (best == null || Modifier.isPublic(each.getModifiers()))) {
                best = each;
            }
        }
        return best;
    }

    /** A prototype in C does not show whether a method starts with a capital. */
    static String withCapital(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private Executable target(int index, boolean isConstructor)
            throws ReflectiveOperationException {
        if (targets[index] == null) {
            int count = functions[index].length - FIRST_TYPE - 1;
            targets[index] = isConstructor
                    ? bestOf(owner(index).getDeclaredConstructors(), owners[index], count)
                    : findMethod(owner(index), functions[index][0], count);
            if (targets[index] == null && !isConstructor) {
                targets[index] = findMethod(owner(index), withCapital(functions[index][0]), count);
            }
            if (targets[index] == null) {
                throw new NoSuchMethodException(
                        functions[index][0] + " with " + count + " parameters");
            }
            targets[index].setAccessible(true);
        }
        return targets[index];
    }

    private int typePart(int function, int slot, int part) {
        String type = functions[function][FIRST_TYPE + slot];
        int dot = type.length() - 2;
        return part == 0 ? Integer.parseInt(type, 0, dot, 10) : type.charAt(dot + 1) - '0';
    }

    private void readCalls(ByteBuffer in, boolean isDesign, List<Step> steps,
            RookjudgeValues values) throws ReflectiveOperationException {
        in.get();
        for (int left = in.getInt(); left > 0; left--) {
            Step step = new Step();
            step.function = in.position(in.position() + 6).getInt();
            Executable target = target(step.function, isDesign && step.function == 0);
            Type[] types = target.getGenericParameterTypes();
            step.arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) {
                step.arguments[i] = values.read(in, types[i], typePart(step.function, i + 1, 0));
            }
            if (!isDesign && !Modifier.isStatic(target.getModifiers())) {
                step.receiver = RookjudgeValues.newInstance(owner(step.function));
            }
            steps.add(step);
        }
    }

    /** Returns the object whose methods the later steps call. */
    private Object runStep(Step step, Object object) throws ReflectiveOperationException {
        Executable target = targets[step.function];
        if (target instanceof Constructor) {
            return ((Constructor<?>) target).newInstance(step.arguments);
        }
        step.result =
                ((Method) target).invoke(object != null ? object : step.receiver, step.arguments);
        return object;
    }

    private long runSteps(List<Step> steps, boolean isDesign) throws ReflectiveOperationException {
        Object object = null;
        long started = System.nanoTime();
        for (Step step : steps) {
            object = runStep(step, object);
            if (isDesign && step.result instanceof List) {
                step.result = new ArrayList<>((List<?>) step.result);
            }
        }
        return System.nanoTime() - started;
    }

    static Object idle(Object argument) {
        return argument;
    }

    /** The very loop of the real calls, so that the compiler has done as much for both. */
    private long runIdle(int count) throws ReflectiveOperationException {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Step step = new Step();
            step.function = functions.length;
            step.arguments = new Object[] {step};
            steps.add(step);
        }
        return runSteps(steps, false);
    }

    private void writeAnswer(Step step, RookjudgeValues out) throws ReflectiveOperationException {
        int slot = Integer.parseInt(functions[step.function][1]);
        Object answer = slot > 0 ? step.arguments[slot - 1] : step.result;
        if (functions[step.function][2].equals("1")) {
            List<Object> items = RookjudgeValues.itemsOf(answer);
            long length = ((Number) step.result).longValue();
            if (length < 0 || length > items.size()) {
                throw new RookjudgeValues.Malformed(
                        "returned " + length + " as the length of " + items.size() + " items");
            }
            answer = items.subList(0, (int) length);
        }
        out.writeValue(answer, typePart(step.function, slot, 0), typePart(step.function, slot, 1));
    }

    /** A pass that is reported is the median of many, after the compiler has had time to work. */
    private void timePass(ByteBuffer in, boolean isDesign, RookjudgeValues out)
            throws ReflectiveOperationException, IOException {
        List<Long> calls = new ArrayList<>();
        List<Long> idles = new ArrayList<>();
        byte[] first = null;
        byte[] last;
        long began = System.nanoTime();
        do {
            List<Step> steps = new ArrayList<>();
            RookjudgeValues values = new RookjudgeValues();
            for (int left = in.position(18).getInt(); left > 0; left--) {
                readCalls(in, isDesign, steps, values);
            }
            if (System.nanoTime() - began < WARM_UP_NS) {
                calls.clear();
                idles.clear();
            }
            calls.add(runSteps(steps, isDesign));
            idles.add(runIdle(steps.size()));
            for (Step step : steps) {
                writeAnswer(step, values);
            }
            last = values.toByteArray();
            first = first == null ? last : first;
        } while (in.getShort(15) != 0 && System.nanoTime() - began < WARM_UP_NS + MEASURING_NS
                && Arrays.equals(first, last));
        out.write(last);
        for (List<Long> times : List.of(calls, idles)) {
            times.sort(null);
            out.writeValue(times.get(times.size() / 2), RookjudgeValues.SIGNED, 0);
        }
    }

    private byte[] answer(String[] task, byte[] input)
            throws ReflectiveOperationException, IOException {
        long started = System.nanoTime();
        boolean isDesign = task[0].equals("design");
        functions = new String[task.length - 1][];
        targets = new Executable[functions.length + 1];
        for (int i = 0; i < functions.length; i++) {
            functions[i] = task[i + 1].split(":");
        }
        ByteBuffer in = ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN);
        RookjudgeValues out = new RookjudgeValues();
        if (in.get(0) != 'T') {
            List<Step> steps = new ArrayList<>();
            Object object = null;
            readCalls(in, isDesign, steps, out);
            for (Step step : steps) { // each result is read before the next call can change it
                object = runStep(step, object);
                writeAnswer(step, out);
            }
            return out.toByteArray();
        }
        targets[functions.length] = RookjudgeDriver.class.getDeclaredMethod("idle", Object.class);
        for (int passes = in.getInt(9); passes > 0; passes--) {
            timePass(in, isDesign, out);
        }
        out.writeValue(System.nanoTime() - started, RookjudgeValues.SIGNED, 0);
        return out.toByteArray();
    }

    static int warmUp(int[] numbers) {
        return numbers.length;
    }

    /** The driver's classes, and those of reflection, are loaded before the clock starts. */
    private void callWarmUp() throws ReflectiveOperationException, IOException {
        owners = new String[] {"RookjudgeDriver"};
        answer(new String[] {"function", "warmUp:0:0:2.0:2.1"},
                "l\1\0\0\0l\2\0\0\0i\0\0\0\0l\1\0\0\0i\0\0\0\0".getBytes(StandardCharsets.UTF_8));
        RookjudgeValues.newInstance(RookjudgeDriver.class);
    }

    public static void main(String[] words) throws ReflectiveOperationException, IOException {
        RookjudgeDriver driver = new RookjudgeDriver();
        RookjudgeTurns turns = new RookjudgeTurns();
        String[] task = words[0].split(",");
        String[] product;
        Thread.setDefaultUncaughtExceptionHandler(driver);
        try (FileInputStream file = new FileInputStream(words[1])) {
            product = new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1);
        }
        driver.callWarmUp();
        if (!product[1].isEmpty()) {
            RookjudgeWarmUp.run(product[1]);
        }
        driver.owners = product[0].split(",", -1);
        if (task[0].equals("sample")) {
            turns.signal(0);
            new RookjudgeProgram(product[0], new String[0])
                    .callMain(ClassLoader.getSystemClassLoader());
            finish('L', new byte[0]);
        }
        if (task[0].equals("program")) {
            new RookjudgeProgram(product[0], Arrays.copyOfRange(words, 2, words.length))
                    .run(turns, product[1].contains("hooks"));
            return;
        }
        boolean stays = turns.signal(0);
        do {
            send('L',
                    driver.answer(task, stays ? RookjudgeTurns.input() : System.in.readAllBytes()));
        } while (turns.signal(0));
        Runtime.getRuntime().halt(0);
    }
}
