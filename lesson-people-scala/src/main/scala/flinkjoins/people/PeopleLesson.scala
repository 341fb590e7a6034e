package flinkjoins.people

import flinkjoins.common.data.PeopleData.{AGES, NAMES}
import flinkjoins.common.model.{Age, Name}
import flinkjoins.joins.JoinType
import flinkjoins.runner.Lesson
import java.time.Duration
import org.apache.flink.api.common.eventtime.{SerializableTimestampAssigner, WatermarkStrategy}
import org.apache.flink.streaming.api.scala._
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows

/** The coGroup and union lessons, in Scala. */
object PeopleLesson {

  def main(args: Array[String]): Unit = {
    // The environment: a small Flink inside this JVM.
    val variants = new Variants
    val lesson = Lesson.start(args, variants)

    // Two sources, each with its own timestamps and watermarks. They are Java streams, so they are wrapped.
    val nameTime: SerializableTimestampAssigner[Name] = (name, _) => name.time.toEpochMilli
    val ageTime: SerializableTimestampAssigner[Age] = (age, _) => age.time.toEpochMilli
    val nameWatermarks = WatermarkStrategy.forBoundedOutOfOrderness[Name](lesson.maxDelay(NAMES))
    val ageWatermarks = WatermarkStrategy.forBoundedOutOfOrderness[Age](lesson.maxDelay(AGES))
    val names = new DataStream(lesson.read(NAMES, nameWatermarks.withTimestampAssigner(nameTime))).map(People.named _)
    val ages = new DataStream(lesson.read(AGES, ageWatermarks.withTimestampAssigner(ageTime))).map(People.aged _)

    // The join, and a sink that prints its results. Options such as --method choose a variant of the join.
    val results: DataStream[_] = if (variants.areGiven) variants.join(names, ages) else joinById(names, ages)
    People.print(lesson, results)

    // So far the job has only been described. This runs it.
    lesson.execute()
  }

  /** Gives each name every age with its id in the same ten-second window, or no age if there is none. */
  def joinById(names: DataStream[People], ages: DataStream[People]): DataStream[People] =
    new PeopleJoins(TumblingEventTimeWindows.of(Duration.ofSeconds(10)), JoinType.LEFT).coGroup(names, ages)
}
