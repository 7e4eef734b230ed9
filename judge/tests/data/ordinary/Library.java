import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.time.*;
import java.util.concurrent.CompletableFuture;

public class Library {
    public static void main(String[] words) throws Exception {
        Path copy = Files.copy(Files.writeString(Files.createTempFile("a", ""), "ok"), Path.of("b"),
                StandardCopyOption.COPY_ATTRIBUTES);
        FileChannel.open(copy, StandardOpenOption.WRITE).lock().release();
        int hour = CompletableFuture.supplyAsync(() -> Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour()).get();
        System.out.println(hour == 9 ? Files.readString(copy) : "no time zones");
    }
}
