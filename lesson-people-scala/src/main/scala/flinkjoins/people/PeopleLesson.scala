package flinkjoins.people

import flinkjoins.common.data.PeopleData
import flinkjoins.common.model.{Age, Event, Name, Person}
import flinkjoins.common.options.TumblingOptions
import flinkjoins.common.run.Lesson
import flinkjoins.rows.BadInputException
import java.time.Duration
import org.apache.flink.api.common.eventtime.WatermarkStrategy
import org.apache.flink.streaming.api.scala._
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows
import picocli.CommandLine

final class PeopleOptions extends TumblingOptions(TumblingEventTimeWindows.of(Duration.ofSeconds(10))) {
  @CommandLine.Option(
    names = Array("--method"),
    paramLabel = "METHOD",
    description = Array("cogroup (default), self-join or tagged.")
  )
  var method: String = "cogroup"
}

/** The coGroup and union lessons, in Scala. */
object PeopleLesson {
  type Join = (DataStream[People], DataStream[People]) => DataStream[People]

  val lesson: Lesson[Name, Age, Person, PeopleOptions] = lessonWith { options =>
    val joins = new PeopleJoins(options.windows, options.`type`)
    options.method match {
      case "cogroup"   => joins.coGroup
      case "self-join" => joins.selfJoin
      case "tagged"    => joins.tagged
      case _           => throw new BadInputException("--method must be cogroup, self-join or tagged")
    }
  }

  /** The course's sources are Java streams, so they are wrapped on the way in and unwrapped on the way out. */
  def lessonWith(choose: PeopleOptions => Join): Lesson[Name, Age, Person, PeopleOptions] =
    Lesson
      .on[Name, Age, Person, PeopleOptions](PeopleData.NAMES_AND_AGES, () => new PeopleOptions)
      .watermarks(maxDelay => WatermarkStrategy.forBoundedOutOfOrderness[Event](maxDelay))
      .join { (names, ages, options) =>
        val named = new DataStream(names).map(People.named _).name("Tag names")
        val aged = new DataStream(ages).map(People.aged _).name("Tag ages")
        choose(options)(named, aged).map(_.toPerson).name("Back to Java").javaStream
      }

  def main(args: Array[String]): Unit = lesson.main(args)
}
