package flinkjoins.joins;

import static flinkjoins.joins.Times.plus;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves a join through time: takes the steps that a watermark makes due, and then sends a watermark downstream.
 *
 * <p>A row at exactly the watermark is on time, as in Flink's interval join. So time is complete only up to a
 * millisecond before the watermark, and that is the watermark which the operators downstream see.
 */
final class Progress<L, R> {
    private final Store<L, R> store;
    private final Rules<L, R> rules;
    private final boolean keepLeftTime;
    private final ThrowingConsumer<Watermark, Exception> downstream;
    private @Nullable MailboxExecutor mailbox;
    private long complete = Long.MIN_VALUE;

    /** Whether steps are still due, because they have given way to other work. */
    private boolean behind;

    Progress(
            Store<L, R> store,
            Rules<L, R> rules,
            boolean keepLeftTime,
            ThrowingConsumer<Watermark, Exception> downstream) {
        this.store = store;
        this.rules = rules;
        this.keepLeftTime = keepLeftTime;
        this.downstream = downstream;
    }

    /**
     * Lets Flink's other work, such as an unaligned checkpoint, come between the steps of a long advance. Returns the
     * output that the operator must use from now on: it emits what is still due before the join declares itself idle.
     */
    @SuppressWarnings("unchecked")
    <T> Output<T> giveWayTo(MailboxExecutor tasks, Output<T> output) {
        mailbox = tasks;
        // Flink lets no subclass see a change of status, and the interface differs between its versions.
        return (Output<T>) Proxy.newProxyInstance(
                Output.class.getClassLoader(), new Class<?>[] {Output.class}, (proxy, method, arguments) -> {
                    if (arguments != null && WatermarkStatus.IDLE.equals(arguments[0])) {
                        finish();
                    }
                    try {
                        return method.invoke(output, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    long complete() {
        return complete;
    }

    void advanceTo(long watermark) throws Exception {
        complete = Math.max(complete, watermark == Long.MAX_VALUE ? watermark : plus(watermark, -1));
        if (!behind) {
            advance(mailbox);
        }
    }

    /** Takes the steps that are still due, without giving way. */
    void finish() throws Exception {
        if (behind) {
            advance(null);
        }
    }

    private void advance(@Nullable MailboxExecutor tasks) throws Exception {
        behind = false;
        long watermark = complete;
        for (KeyGroup<L, R> group : store.groups) {
            while (group.due <= complete && rules.step(group, complete)) {
                store.tidy(group);
                if (tasks != null && tasks.shouldInterrupt()) {
                    behind = true;
                    tasks.execute(MailboxExecutor.MailOptions.deferrable(), this::resume, "Advance a join");
                    return;
                }
            }
            long waiting = keepLeftTime ? group.left.earliestTime(false) : Table.NO_ROW;
            watermark = waiting == Table.NO_ROW ? watermark : Math.min(watermark, waiting - 1);
        }
        if (watermark > rules.results.watermark) {
            rules.results.watermark = watermark;
            downstream.accept(new Watermark(watermark));
        }
        store.memory.tare();
    }

    private void resume() throws Exception {
        if (behind) {
            advance(mailbox);
        }
    }

    /** Ends the work on a row that has arrived with this timestamp. The row may be due already. */
    void catchUp(KeyGroup<L, R> group, long time) throws Exception {
        group.due = Math.min(group.due, rules.firstDue(time));
        do {
            store.tidy(group);
        } while (!behind && group.due <= complete && rules.step(group, complete));
        store.memory.tare();
    }

    /** In batch mode: takes every step to the end of time, and forgets the versions that would stay for ever. */
    void runOut(KeyGroup<L, R> group) throws Exception {
        boolean more = true;
        while (more) {
            more = rules.step(group, Long.MAX_VALUE);
        }
        group.right.removeAll();
        store.tidy(group);
    }
}
