import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Between the wire of wire_format.h and a method's own types. */
final class RookjudgeValues extends ByteArrayOutputStream {
    static final int VOID = 0;
    static final int BOOL = 1;
    static final int SIGNED = 2;
    static final int UNSIGNED = 3;
    static final int REAL = 4;
    static final int CHAR = 5;
    static final int OBJECT = 7;
    static final int LIST = 8;

    /** A result that is no value of any type. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String why) {
            super(why);
        }
    }

    private final RookjudgeNodes nodes = new RookjudgeNodes();

    static Object newInstance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> simplest = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            simplest = simplest == null || each.getParameterCount() < simplest.getParameterCount()
                    ? each
                    : simplest;
        }
        simplest.setAccessible(true);
        Class<?>[] parameters = simplest.getParameterTypes();
        Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < arguments.length;
                i++) { // a zero, or the object that an inner class belongs to
            arguments[i] = parameters[i].isPrimitive()
                    ? Array.get(Array.newInstance(parameters[i], 1), 0)
                    : parameters[i] == type.getEnclosingClass() ? newInstance(parameters[i])
                                                                : null;
        }
        return simplest.newInstance(arguments);
    }

    static Object number(long whole, double real, Class<?> type) {
        if (type == int.class || type == Integer.class) {
            return (int) whole;
        } else if (type == double.class || type == Double.class) {
            return real;
        } else if (type == float.class || type == Float.class) {
            return (float) real;
        } else if (type == short.class || type == Short.class) {
            return (short) whole;
        } else if (type == byte.class || type == Byte.class) {
            return (byte) whole;
        }
        return whole;
    }

    /**
     * An array, a list or a string, of `count` items that come from `text`, or else from the wire.
     */
    private Object readItems(ByteBuffer in, String text, int count, Type type, int leaf)
            throws ReflectiveOperationException {
        boolean isGeneric = type instanceof ParameterizedType;
        Class<?> raw = (Class<?>) (isGeneric ? ((ParameterizedType) type).getRawType() : type);
        Type item = raw.isArray() ? raw.getComponentType()
                : isGeneric       ? ((ParameterizedType) type).getActualTypeArguments()[0]
                                  : Object.class;
        Object array = raw.isArray() ? Array.newInstance((Class<?>) item, count) : null;
        List<Object> list = array == null ? new ArrayList<>(count) : null;
        for (int i = 0; i < count; i++) {
            Object value = text == null    ? read(in, item, leaf)
                    : item == String.class ? text.substring(i, i + 1)
                                           : (Object) text.charAt(i);
            if (array == null) {
                list.add(value);
            } else {
                Array.set(array, i, value);
            }
        }
        return array == null ? list : array;
    }

    Object read(ByteBuffer in, Type type, int leaf) throws ReflectiveOperationException {
        byte tag = in.get();
        Class<?> plain = type instanceof Class ? (Class<?>) type : List.class;
        boolean isNode =
                leaf >= LIST && !plain.isArray() && !Iterable.class.isAssignableFrom(plain);
        if (tag == 'n' || tag == 'f' || tag == 't') {
            return tag == 'n' ? null : (Object) (tag == 't');
        } else if (tag == 'd') {
            double real = in.getDouble();
            return number((long) real, real, plain);
        } else if (tag == 'l') {
            int count = in.getInt();
            return isNode ? nodes.build(
                           plain, leaf, (List<?>) readItems(in, null, count, List.class, SIGNED))
                          : readItems(in, null, count, type, leaf);
        } else if (tag != 's') {
            long whole = tag == 'i' ? in.getInt() : in.getLong();
            return isNode ? nodes.find(whole) : number(whole, whole, plain);
        }
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (plain == char.class || plain == Character.class) {
            return text.charAt(0);
        }
        return plain == char[].class     ? text.toCharArray()
                : plain.isInstance(text) ? text
                                         : readItems(in, text, text.length(), type, leaf);
    }

    static List<Object> itemsOf(Object value) {
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) {
                items.add(item);
            }
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(Array.get(value, i));
            }
        } else {
            throw new Malformed("returned a " + value.getClass().getSimpleName()
                    + ", which is not the type due");
        }
        return items;
    }

    void tagged(char tag, long bits, int size) {
        write(tag);
        for (int i = 0; i < size; i++) {
            write((int) (bits >>> 8 * i));
        }
    }

    private void writeNumber(Number number, int leaf) {
        long whole = leaf == UNSIGNED && number instanceof Integer ? number.intValue() & 0xffffffffL
                                                                   : number.longValue();
        if (leaf == REAL
                || ((number instanceof Double || number instanceof Float)
                        && whole != number.doubleValue())) {
            tagged('d', Double.doubleToRawLongBits(number.doubleValue()), 8);
        } else if (whole == (int) whole && (leaf != UNSIGNED || whole >= 0)) {
            tagged('i', whole, 4);
        } else {
            tagged(leaf == UNSIGNED ? 'u' : 'q', whole, 8);
        }
    }

    /**
     * By the declared type where the value allows, and else as what it is, to be shown as wrong.
     */
    void writeValue(Object value, int leaf, int depth) throws ReflectiveOperationException {
        if (depth == 0 && leaf >= LIST) {
            writeValue(nodes.values(leaf, value), SIGNED, 1);
        } else if (value == null || leaf == VOID || leaf == OBJECT || depth < -8) {
            write('n');
        } else if (value instanceof Boolean) {
            write((Boolean) value ? 't' : 'f');
        } else if (value instanceof Number) {
            writeNumber((Number) value, leaf);
        } else if (value instanceof CharSequence || value instanceof Character) {
            byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);
            tagged('s', bytes.length, 4);
            write(bytes, 0, bytes.length);
        } else if (leaf == CHAR && depth == 1) {
            StringBuilder text = new StringBuilder();
            for (Object item : itemsOf(value)) {
                text.append(item);
            }
            writeValue(text, leaf, 0);
        } else {
            List<Object> items = itemsOf(value);
            tagged('l', items.size(), 4);
            for (Object item : items) {
                writeValue(item, leaf, depth - 1);
            }
        }
    }
}
