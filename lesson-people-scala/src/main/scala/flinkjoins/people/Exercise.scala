package flinkjoins.people

import flinkjoins.common.data.PeopleData.{AGES, NAMES}
import flinkjoins.runner.Lesson
import java.time.Duration
import org.apache.flink.streaming.api.scala._
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows
import org.apache.flink.util.Collector

/** The exercise at the end of this lesson's README. */
object Exercise {

  /** Takes one id's rows in one window, and gives each name the age that was the latest at the name's own time. */
  def withAgeAtTheTime(names: List[People], ages: List[People]): List[People] =
    // Your turn: this pairs every name with every age.
    for (named <- names; aged <- ages) yield named.copy(age = aged.age)

  /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
  def main(args: Array[String]): Unit = run(withAgeAtTheTime, args)

  def run(answer: (List[People], List[People]) => List[People], args: Array[String]): Unit = {
    val lesson = Lesson.start(args)
    val names = new DataStream(lesson.read(NAMES)).map(People.named _)
    val ages = new DataStream(lesson.read(AGES)).map(People.aged _)
    val people = names
      .coGroup(ages)
      .where(_.id)
      .equalTo(_.id)
      .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
      .apply((named: Iterator[People], aged: Iterator[People], out: Collector[People]) =>
        answer(named.toList, aged.toList).foreach(out.collect)
      )
    People.print(lesson, people)
    lesson.execute()
  }
}
