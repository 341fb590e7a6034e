package flinkjoins.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import flinkjoins.runner.output.ResultFormat;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts two rows' cells on one line. Only CSV needs the names of their columns. */
record PairFormat(Kind kind, List<String> leftColumns, List<String> rightColumns) implements ResultFormat<Pair> {
    enum Kind {
        JSONL,
        CSV
    }

    @Override
    public String line(Pair pair, ZoneId zone) {
        if (kind == Kind.JSONL) {
            return "{\"left\":" + cells(pair.left(), leftColumns) + ",\"right\":" + cells(pair.right(), rightColumns)
                    + "}";
        }
        String comma = leftColumns.isEmpty() || rightColumns.isEmpty() ? "" : ",";
        return cells(pair.left(), leftColumns) + comma + cells(pair.right(), rightColumns);
    }

    private String cells(@Nullable FileRow row, List<String> columns) {
        if (row != null) {
            return new String(row.cells(), UTF_8);
        }
        return kind == Kind.JSONL ? "null" : ",".repeat(Math.max(0, columns.size() - 1));
    }

    @Override
    public Optional<String> header() {
        Set<String> names = new LinkedHashSet<>(leftColumns);
        Set<String> ownNames = new HashSet<>(rightColumns);
        for (String column : rightColumns) {
            String name = column;
            while (names.contains(name) || (!name.equals(column) && ownNames.contains(name))) {
                name += "_right";
            }
            names.add(name);
        }
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(names.stream().map(Csv::asText).collect(joining(",")));
    }
}
