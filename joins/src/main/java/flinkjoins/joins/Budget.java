package flinkjoins.joins;

/** An estimate of the heap that one subtask's cache takes, against its limit. */
final class Budget {
    private final long limit;
    private long used;

    Budget(long limit) {
        this.limit = limit;
    }

    void add(long bytes) {
        used += bytes;
    }

    boolean isSpent() {
        return used >= limit;
    }
}
