import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** The signals to and from the spawner, which protocol.h describes. */
final class RookjudgeTurns {
    static final String TURN_FILE = "../stage/rookjudge-turn";

    private final FileOutputStream signals = new FileOutputStream("/dev/fd/61", true);
    private final FileInputStream answers = new FileInputStream("/dev/fd/62");

    RookjudgeTurns() throws IOException {}

    /** Says that the runtime is ready, or that a turn has ended. True if it is to stay for more. */
    boolean signal(int status) throws IOException {
        System.out.flush();
        System.err.flush();
        signals.write(status);
        return answers.read() == 's';
    }

    static byte[] input() throws IOException {
        try (FileInputStream file = new FileInputStream(TURN_FILE)) {
            return file.readAllBytes();
        }
    }
}
