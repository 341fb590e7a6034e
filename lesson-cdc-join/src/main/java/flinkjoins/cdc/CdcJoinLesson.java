package flinkjoins.cdc;

import static flinkjoins.cdc.replay.ChangeEvent.CUSTOMERS;
import static flinkjoins.cdc.replay.ChangeEvent.ORDERS;

import flinkjoins.cdc.postgres.PostgresJob;
import flinkjoins.cdc.replay.ChangeEvent;
import flinkjoins.cdc.replay.Replay;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Joins orders and customers that a database updates and deletes. The SQL is in {@code src/main/resources/sql}. */
public final class CdcJoinLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM, and a SQL session on top of it.
        CdcOptions options = new CdcOptions();
        Lesson lesson = Lesson.start(args, options);
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());

        if (options.postgres.areGiven()) {
            PostgresJob.run(lesson, tables, options.postgres);
            return;
        }

        // Two sources of Debezium's JSON, as two Kafka topics would hold it. Flink gets one change at a time.
        lesson.stepByStep();
        DataStream<ChangeEvent> orders = lesson.read(ORDERS, byCommitTime(lesson.maxDelay(ORDERS)));
        DataStream<ChangeEvent> customers = lesson.read(CUSTOMERS, byCommitTime(lesson.maxDelay(CUSTOMERS)));

        // The tables of tables.sql, the join, and a sink. The join is regular.sql, unless an option chooses another.
        new Replay(lesson, tables, orders, customers).print(options.query(), options.output);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    private static WatermarkStrategy<ChangeEvent> byCommitTime(Duration maxDelay) {
        return WatermarkStrategy.<ChangeEvent>forBoundedOutOfOrderness(maxDelay)
                .withTimestampAssigner((change, previous) -> change.committed().toEpochMilli());
    }

    private CdcJoinLesson() {}
}
