package dev.holdfast.csv.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.platform.Sha256Hash;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Records the first row for each subject, as digests in an open-addressing table of 16 bytes per slot. */
final class DuplicateRowDetector {
    record FirstOccurrence(int row, boolean agrees) {}

    private long[] subjects = new long[1024];
    private int[] contents = new int[subjects.length];
    private int[] rows = new int[subjects.length];
    private int size;

    /** Null if this row is the first. */
    @Nullable
    FirstOccurrence recordRow(int row, ImportHandler.ImportItem entry) {
        long subject = Sha256Hash.of(entry.subject().getBytes(UTF_8)).getMostSignificantBits();
        var checksum = new CRC32C();
        checksum.update(entry.content().getBytes(UTF_8));
        int content = (int) checksum.getValue();
        int slot = findSlot(subject);
        if (rows[slot] != 0) {
            return new FirstOccurrence(rows[slot], contents[slot] == content);
        }
        putEntry(subject, content, row);
        if (++size > subjects.length / 4 * 3) {
            growTable();
        }
        return null;
    }

    private void putEntry(long subject, int content, int row) {
        int slot = findSlot(subject);
        subjects[slot] = subject;
        contents[slot] = content;
        rows[slot] = row;
    }

    private int findSlot(long subject) {
        int mask = subjects.length - 1;
        int slot = (int) subject & mask;
        while (rows[slot] != 0 && subjects[slot] != subject) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void growTable() {
        long[] oldSubjects = subjects;
        int[] oldContents = contents;
        int[] oldRows = rows;
        subjects = new long[oldRows.length * 2];
        contents = new int[subjects.length];
        rows = new int[subjects.length];
        for (int i = 0; i < oldRows.length; i++) {
            if (oldRows[i] != 0) {
                putEntry(oldSubjects[i], oldContents[i], oldRows[i]);
            }
        }
    }
}
