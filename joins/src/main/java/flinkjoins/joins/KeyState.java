package flinkjoins.joins;

import flinkjoins.joins.Page.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** All that a join knows about one key. */
final class KeyState<L, R> {
    static final long NO_TIMER = Long.MIN_VALUE;

    final Timeline<L> left;
    final Timeline<R> right;

    /** In an as-of join, the newest version that the watermark has passed. */
    @Nullable
    Row<R> inForce;

    /** The time of the key's one timer in Flink. */
    long timer;

    KeyState() {
        this(new Timeline<>(), new Timeline<>(), null, NO_TIMER);
    }

    KeyState(Timeline<L> left, Timeline<R> right, @Nullable Row<R> inForce, long timer) {
        this.left = left;
        this.right = right;
        this.inForce = inForce;
        this.timer = timer;
    }

    boolean isEmpty() {
        return left.isEmpty() && right.isEmpty() && inForce == null;
    }

    void putInForce(@Nullable Row<R> version, PageStore<R> pages) throws IOException {
        if (inForce != null) {
            pages.dropRows(1);
        }
        if (version != null) {
            pages.hold(version);
        }
        inForce = version;
    }

    /** Charges the cache for a state just read from the back end. */
    void hold(PageStore<L> leftPages, PageStore<R> rightPages) throws IOException {
        leftPages.hold(left);
        rightPages.hold(right);
        if (inForce != null) {
            rightPages.hold(inForce);
        }
    }

    /** Makes the state ready to leave the cache. */
    void unload(PageStore<L> leftPages, PageStore<R> rightPages) throws Exception {
        left.unload(leftPages);
        right.unload(rightPages);
        if (inForce != null) {
            rightPages.dropRows(1);
        }
    }
}
