package flinkjoins.files;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.RowReader;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.TracedRow;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;

/** One of the two files, after its first reading. */
record Side(LessonInput<FileRow> input, List<String> columns, FileSummary summary, RowLog log) {

    static Side check(Lesson lesson, String name, String path, RowParser parser) {
        FileSummary summary = new FileSummary();
        RowLog log = lesson.attempt(RowLog::new);
        lesson.closeAtEnd(log);
        LessonInput<FileRow> input = LessonInput.of(
                        name + " row", name + " rows", Types.POJO(FileRow.class), parser.columns())
                .from(path)
                .key(FileRow::key)
                .time(row -> Instant.ofEpochMilli(row.time()))
                .label(row -> name + " line " + row.line() + keyOf(row))
                .numbered(row -> FileRow.number(row.line()));
        FileOrigin<FileRow> origin = (FileOrigin<FileRow>) lesson.origin(input, row -> {
            summary.add(row);
            log.add(row);
        });
        try (RowReader<FileRow> reader = lesson.attempt(() -> origin.file().open(none -> {}))) {
            return new Side(input, lesson.attempt(() -> parser.finishChecking(reader.headings())), summary, log);
        }
    }

    private static String keyOf(FileRow row) {
        return row.key().isEmpty() || TracedRow.isEmptyKey(row.key())
                ? ""
                : " (" + BadInputException.shortened(row.key()) + ")";
    }
}
