package flinkjoins.people

import flinkjoins.common.data.PeopleData.{AGES, NAMES}
import flinkjoins.runner.Lesson
import flinkjoins.testkit.{Fixture, LessonContract, Repository, Run}
import org.apache.flink.streaming.api.scala._
import org.junit.jupiter.api.Assertions.{assertEquals, assertTrue}
import org.junit.jupiter.api.Test

final case class Badge(id: Long, adult: Option[Boolean])

class PeopleLessonTest
    extends LessonContract(
      "lesson-people-scala",
      PeopleLesson.main(_),
      Fixture.PEOPLE,
      "--join window --window tumbling:10s",
      "--type full --window tumbling:1s",
      "--method self-join --type full --window tumbling:1s",
      "--method self-join --window tumbling:2s",
      "--method tagged --type right --window tumbling:1s"
    ) {

  @Test def itsGoldenFilesAreTheBytesOfTheJavaLessons(): Unit =
    for (java <- List("lesson-cogroup-left-join", "lesson-union-left-join"); name <- List("default", "full"))
      assertEquals(golden(java, name), golden("lesson-people-scala", name))

  @Test def aResultTypeOfYourOwnIsPrintedWithAllItsFields(): Unit = {
    val run = Run.of(PeopleLessonTest.printBadges(_), "")

    assertTrue(run.rows.contains("""{"id":3,"adult":null}"""), run.out)
  }

  private def golden(module: String, name: String): String =
    Repository.read(Repository.ROOT.resolve(s"$module/golden/$name.jsonl"))
}

object PeopleLessonTest {
  private def printBadges(args: Array[String]): Unit = {
    val lesson = Lesson.start(args)
    val names = new DataStream(lesson.read(NAMES)).map(People.named _)
    val ages = new DataStream(lesson.read(AGES)).map(People.aged _)
    val results: DataStream[_] =
      PeopleLesson.joinById(names, ages).map(row => Badge(row.id, row.age.map(_.years >= 18)))
    People.print(lesson, results)
    lesson.execute()
  }
}
