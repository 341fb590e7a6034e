package flinkjoins.runner.explain;

import flinkjoins.runner.source.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Gives every time in a picture its height. Time runs down the page, to scale where there is room: a crowd is spread out
 * until no labels overlap, and a long pause is cut short.
 */
final class Layout {
    static final int LINE = 15;
    private static final int USUAL_HEIGHT = 360;
    private static final int LONGEST_PAUSE = 70;
    private static final int LEAST_STEP = 5;

    /** What has to fit at one time. */
    private static final class Slot {
        boolean named;
        final List<Label> labels = new ArrayList<>();
        int top;
        int bottom;
    }

    /** A row's text, and the height at which it has been placed. */
    static final class Label {
        final Report.Arrived row;
        final List<String> name;
        final List<String> reason;
        int y;

        Label(Report.Arrived row, List<String> name, List<String> reason) {
            this.row = row;
            this.name = name;
            this.reason = reason;
        }
    }

    private final NavigableMap<Long, Slot> slots = new TreeMap<>();
    private int end;

    void add(Label label) {
        mark(label.row.row().time(), true).labels.add(label);
    }

    /** Makes room for the edge of a window or interval; a {@code named} one is written on the axis. */
    void addEdge(long time, boolean named) {
        mark(time, named);
    }

    private Slot mark(long time, boolean named) {
        Slot slot = slots.computeIfAbsent(time, key -> new Slot());
        slot.named |= named;
        return slot;
    }

    void place(int start) {
        end = start;
        if (slots.isEmpty()) {
            return;
        }
        double scale = USUAL_HEIGHT / Math.max(1.0, (double) (slots.lastKey() - slots.firstKey()));
        Map<Integer, Integer> free = new HashMap<>();
        int axisFree = start;
        int y = start - LEAST_STEP;
        long previous = slots.firstKey();
        for (Map.Entry<Long, Slot> entry : slots.entrySet()) {
            Slot slot = entry.getValue();
            y += (int) Math.max(LEAST_STEP, Math.min(LONGEST_PAUSE, (double) (entry.getKey() - previous) * scale));
            y = Math.max(y, slot.named ? axisFree : y);
            for (Label label : slot.labels) {
                y = Math.max(y, free.getOrDefault(label.row.row().input(), start));
            }
            slot.top = y;
            for (Label label : slot.labels) {
                int side = label.row.row().input();
                label.y = Math.max(slot.top, free.getOrDefault(side, start));
                free.put(side, label.y + LINE * (label.name.size() + label.reason.size()) + 4);
                y = Math.max(y, label.y);
            }
            slot.bottom = y;
            axisFree = slot.named ? slot.top + LINE : axisFree;
            previous = entry.getKey();
        }
        end = free.values().stream().reduce(y + LINE, Math::max);
    }

    /** The height of a time that was added, or else of the next one. */
    int top(long time) {
        Map.Entry<Long, Slot> slot = slots.ceilingEntry(time);
        return slot == null ? end : slot.getValue().top;
    }

    /** The height of the last row at a time that was added. */
    int bottom(long time) {
        Slot slot = slots.get(time);
        return slot == null ? top(time) : slot.bottom;
    }

    List<Long> namedTimes() {
        return slots.entrySet().stream()
                .filter(slot -> slot.getValue().named)
                .map(Map.Entry::getKey)
                .toList();
    }

    int end() {
        return end;
    }
}
