package flinkjoins.files;

import flinkjoins.runner.Lesson;

/** Joins any two files on Flink, and says why rows found no partner. */
public final class JoinFiles {
    private JoinFiles() {}

    public static void main(String[] args) {
        FileOptions files = new FileOptions();
        JoinOptions join = new JoinOptions();
        Lesson lesson = Lesson.start(args, files, join);

        Side left = Side.check(
                lesson, "left", files.left, new RowParser("left", files.leftKey(), files.leftTime, null, files.format));
        Side right = Side.check(
                lesson,
                "right",
                files.right,
                new RowParser("right", files.rightKey(), files.rightTime, join.deletes(), files.format));

        lesson.print(
                Joins.join(lesson.read(left.input()), lesson.read(right.input()), join),
                new PairFormat(files.format, left.columns(), right.columns()));
        lesson.explainAs(join.type);
        lesson.endWith(new Diagnosis(
                left, right, JavaCode.of(join, files, left.summary().earliest()))::lines);
        lesson.execute();
    }
}
