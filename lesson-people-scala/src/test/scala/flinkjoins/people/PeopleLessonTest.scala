package flinkjoins.people

import flinkjoins.common.model.{Age, Name, Person}
import flinkjoins.common.run.{Lesson, Terminal}
import flinkjoins.testkit.{Fixture, LessonContract, Repository, Run}
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class PeopleLessonTest
    extends LessonContract(
      "lesson-people-scala",
      PeopleLessonTest.program(PeopleLesson.lesson),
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

  private def golden(module: String, name: String): String =
    Repository.read(Repository.ROOT.resolve(s"$module/golden/$name.jsonl"))
}

object PeopleLessonTest {

  def program(lesson: Lesson[Name, Age, Person, PeopleOptions]): Run.Program = new Run.Program {
    override def run(terminal: Terminal, args: String*): Int = lesson.run(terminal, args: _*)
  }
}
