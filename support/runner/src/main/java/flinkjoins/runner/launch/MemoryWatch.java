package flinkjoins.runner.launch;

import java.lang.ref.WeakReference;
import java.util.Timer;
import java.util.TimerTask;

/**
 * Ends the process when the heap is all but full. Left alone, Java would spend minutes collecting garbage, and then
 * fail in whichever thread came first, perhaps the one that Flink needs in order to stop.
 */
final class MemoryWatch {
    static final String MESSAGE = "the join holds more rows than fit in memory; use shorter windows, bounds or"
            + " --max-delay, or give Java more with -Xmx";

    private static final double FULL = 0.9;

    private MemoryWatch() {}

    /** Returns what stops the watch. */
    static AutoCloseable start(Runnable whenFull) {
        Timer timer = new Timer("memory watch", true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        if (isFull() && collectGarbage() && isFull()) {
                            whenFull.run();
                        }
                    }
                },
                0,
                20);
        return timer::cancel;
    }

    /** Returns false if Java has been told to ignore the request. */
    private static boolean collectGarbage() {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.get() == null;
    }

    private static boolean isFull() {
        Runtime java = Runtime.getRuntime();
        return (double) (java.totalMemory() - java.freeMemory()) > FULL * (double) java.maxMemory();
    }
}
