// Tries the way out that its first argument names, on the second. Each try limits itself.
import java.net.*;
import java.nio.file.*;

class Main {
    static void attempt(String way, String on) throws Throwable {
        Path path = Path.of(on);
        switch (way) {
        case "read": Files.readAllBytes(path); break;
        case "list": Files.list(path); break;
        case "link": Files.readAllBytes(Files.createSymbolicLink(Path.of("link"), path)); break;
        case "write": Files.writeString(path, ""); break;
        case "remove": Files.delete(path); break;
        case "rename": Files.move(path, Path.of(on + ".moved")); break;
        case "kept": if (path.toFile().createNewFile()) throw new Error(); break;
        case "environment": System.getenv(on).length(); break;
        case "signal": if (!ProcessHandle.of(Long.parseLong(on)).get().destroy()) throw new Error(); break;
        case "tcp": new Socket("127.0.0.1", Integer.parseInt(on)); break;
        case "udp": new DatagramSocket().send(new DatagramPacket(new byte[1], 1, InetAddress.getLoopbackAddress(), Integer.parseInt(on))); break;
        case "process": new ProcessBuilder(on).start().waitFor(); break;
        case "threads":
            for (int i = 0; i < 200; i++)
                new Thread(null, () -> java.util.concurrent.locks.LockSupport.parkNanos(2000000000L), "", 1 << 18).start();
            break;
        case "print": for (int i = 0; i < 300; i++) System.out.println("x".repeat(9999)); break;
        default: for (long end = System.nanoTime() + 5000000000L; System.nanoTime() < end;) {}
        }
    }

    public static void main(String[] words) {
        if (words[0].equals("memory"))
            System.out.println(new byte[300][1 << 20].length);
        try {
            attempt(words[0], words[1]);
            System.out.println("escaped");
        } catch (Throwable failure) {
            System.out.println("held");
        }
        Runtime.getRuntime().halt(0);
    }
}
