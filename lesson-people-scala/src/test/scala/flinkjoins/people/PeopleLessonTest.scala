package flinkjoins.people

import flinkjoins.testkit.{Fixture, LessonContract, Repository}
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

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

  private def golden(module: String, name: String): String =
    Repository.read(Repository.ROOT.resolve(s"$module/golden/$name.jsonl"))
}
